/** The lexical model: the baseline, the guide to which pairs are easy, and a part of every answer. */
import { groupBy } from '../../../group-by.ts';
import { folds } from '../../../train/folds.ts';
import { softmax } from '../../../train/logistic-math.ts';
import { forEachText, ownerOf, type Pause } from '../../classify/baseline-terms.ts';
import { CueModel, Cues, type CueExample } from './cue-model.ts';
import type { Pair } from './marked.ts';
import { sceneCues } from './scene-cues.ts';
import { sceneMaker, type Scene } from './scene.ts';
import { fitSpotter } from './spotter.ts';
import { withoutIdentifiers } from './words.ts';

export interface Lexical {
  readonly spotter: CueModel;
  readonly model: CueModel;
  /** Whether the mentions' own words are read, and not only their types. */
  readonly showsMentions: boolean;
}

/** A labelled pair. The label counts relations from 1, and 0 is none. */
export interface Lesson {
  readonly scene: Scene;
  readonly label: number;
  /** From a lexical model that saw nothing of the pair's patient. */
  readonly logits: Float32Array;
}

const FOLDS = 4;
/** Hidden mentions make shorter and fewer scenes, so their words must cut the loss by this share. */
const WORTH_SHOWING = 0.05;

export function lexicalLogits({ model, showsMentions }: Lexical, scene: Scene): Float32Array {
  return model.logits(model.cues.row(sceneCues(scene, showsMentions)));
}

/** @param choices Of `showsMentions`. Given both, false first, cross-validation decides. */
export async function fitLexical(
  pairs: readonly Pair[],
  { labels, classes }: { labels: readonly number[]; classes: number },
  choices: readonly boolean[],
  pause: Pause,
): Promise<{ lexical: Lexical; lessons: Lesson[] }> {
  const spotter = await fitSpotter(pairs, pause);
  const [sceneOf, safeSceneOf] = [sceneMaker(spotter), sceneMaker(spotter)];
  const read: { text: string; owner: string; scene: Scene; safe: Scene }[] = [];
  await forEachText(pairs, pause, (pair) => {
    const [scene, text] = [sceneOf(pair), withoutIdentifiers(pair.text)];
    const safe = text === pair.text ? scene : safeSceneOf({ ...pair, text });
    read.push({ text, owner: ownerOf(pair), scene, safe });
  });
  const foldOf = folds(pairs, FOLDS, 0);

  const attempt = async (showsMentions: boolean): Promise<Trial> => {
    const cues = await Cues.shared(
      groupBy(read, ({ owner }) => owner).values(),
      ({ safe }) => sceneCues(safe, showsMentions),
      pause,
    );
    const rows: Int32Array[] = [];
    await forEachText(read, pause, ({ scene }) =>
      rows.push(cues.row(sceneCues(scene, showsMentions))),
    );
    const all = rows.map((row, i) => ({ row, label: labels[i], fold: foldOf[i] }));
    const alike = groupBy(all, ({ row, label, fold }) => `${fold} ${label} ${row.join()}`);
    const examples = Array.from(alike.values(), ([first]) => first);
    const models: CueModel[] = [];
    for (let own = 0; own < FOLDS; own++) {
      const others = examples.filter(({ fold }) => fold !== own);
      models.push(await CueModel.fit(cues, classes, others, pause));
    }
    const logits = all.map(({ row, fold }) => models[fold].logits(row));
    const loss = logits.reduce((sum, own, i) => sum - Math.log(softmax(own)[labels[i]]), 0);
    return { showsMentions, cues, examples, logits, loss };
  };
  let best = await attempt(choices[0]);
  for (const choice of choices.slice(1)) {
    const trial = await attempt(choice);
    if (trial.loss < (1 - WORTH_SHOWING) * best.loss) best = trial;
  }

  const { showsMentions, cues, examples, logits } = best;
  return {
    lexical: { spotter, showsMentions, model: await CueModel.fit(cues, classes, examples, pause) },
    lessons: read.map(({ scene }, i) => ({ scene, label: labels[i], logits: logits[i] })),
  };
}

interface Trial {
  readonly showsMentions: boolean;
  readonly cues: Cues;
  readonly examples: readonly CueExample[];
  /** Out of fold, by pair. */
  readonly logits: readonly Float32Array[];
  readonly loss: number;
}
