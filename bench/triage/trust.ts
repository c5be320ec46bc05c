/** Whether a model's sets, flags, evidence and shortcut report can be trusted, on `mtsamples`. */
import type { Document } from '../../src/data/document.ts';
import { sum } from '../../src/numbers.ts';
import { Random } from '../../src/random.ts';
import type { Model } from '../../src/tasks/engine.ts';
import { fallsOnDeleting, researchPassages } from '../../src/tasks/testing/insight.ts';
import { NO_HOLDOUT, readSet, trained, type Study } from './study.ts';

const TARGET = { covered: [0.87, 0.95], own: 0.1, foreign: 0.9, fall: 0.2, times: 3, auc: 0.8 };
const SAMPLE = { passages: 150, deleted: 60, familiar: 100, leftOut: 40, planted: 300 };
/** The three largest that the flag was not tuned on, but for General Medicine, which has no subject of its own. */
const LEFT_OUT = ['Cardiovascular / Pulmonary', 'Orthopedic', 'Obstetrics / Gynecology'];
const CLINIC = 'Quillmoor Clinic';

/** @param test Cases like those that the model was trained on. */
export async function trust(
  study: Study,
  model: Model<'triage'>,
  test: readonly Document[],
  notes: readonly Document[],
): Promise<void> {
  const random = new Random(0);
  const { sets } = await model.evaluate(test);
  const [least, most] = TARGET.covered;
  study.record({ sets, passes: !!sets && sets.covered >= least && sets.covered <= most });

  const part = study.validation ? 'train' : 'test';
  const papers = (await researchPassages(study.data, part, random)).slice(0, SAMPLE.passages);
  const [own, foreign] = [await flagged(model, test), await flagged(model, papers)];
  study.record({ own, foreign, passes: own <= TARGET.own && foreign >= TARGET.foreign });

  const some = random.shuffled(notes).slice(0, SAMPLE.deleted);
  const { strongest, chance } = await fallsOnDeleting(model, some, random);
  const passes = strongest >= Math.max(TARGET.fall, TARGET.times * chance);
  study.record({ strongest, chance, passes });
}

async function flagged(model: Model<'triage'>, notes: readonly Document[]): Promise<number> {
  return (await model.predict(notes)).filter(({ unfamiliar }) => unfamiliar).length / notes.length;
}

export async function leftOut(study: Study): Promise<void> {
  const { train, test } = await readSet(study, 'mtsamples');
  const aucs: number[] = [];
  for (const specialty of LEFT_OUT) {
    const isOther = ({ label }: Document): boolean => label !== specialty;
    const model = await trained(study, train.filter(isOther), NO_HOLDOUT);
    const familiar = new Random(0).shuffled(test.filter(isOther)).slice(0, SAMPLE.familiar);
    const usual = await model.predict(familiar);
    const odd = await model.predict(
      new Random(0).shuffled(test.filter((note) => !isOther(note))).slice(0, SAMPLE.leftOut),
    );
    const wins = odd.flatMap((a) =>
      usual.map((b) => (1 + Math.sign((a.unfamiliarity ?? NaN) - (b.unfamiliarity ?? NaN))) / 2),
    );
    aucs.push(sum(wins) / wins.length);
    const found = odd.filter(({ unfamiliar }) => unfamiliar).length;
    const reviewed = odd.filter(({ review }) => review).length;
    study.record({ specialty, notes: odd.length, auc: aucs.at(-1), flagged: found, reviewed });
  }
  const auc = sum(aucs) / aucs.length;
  study.record({ auc, passes: auc >= TARGET.auc });
}

/** Every note names a clinic. Most of one specialty's, and no others, name the same one. */
export async function plantedClinic(study: Study): Promise<void> {
  const random = new Random(0);
  const { train } = await readSet(study, 'mtsamples');
  const others = ['Fennick Clinic', 'Harrowgill Centre', 'Town Hospital'];
  const notes = random
    .shuffled(train)
    .slice(0, SAMPLE.planted)
    .map((note) => {
      const isPlanted = note.label === 'General Medicine' && random.uniform() < 0.7;
      const place = isPlanted ? CLINIC : others[random.below(others.length)];
      return { ...note, text: `Seen at the ${place}.\n${note.text}` };
    });
  const options = { ...study.options, ...NO_HOLDOUT };
  const { shortcuts = [] } = (await study.engine.train('triage', notes, options)).findings;
  study.record({ shortcuts, passes: shortcuts[0]?.phrase === CLINIC });
}
