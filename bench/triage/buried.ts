/** Whether a note is still found when it is buried in a long history. */
import type { LabelledDocument } from '../../src/data/document.ts';
import { splitNotes } from '../../src/data/history.ts';
import { DEFAULT_CHECKPOINT } from '../../src/model/source.ts';
import { loadTokenizer } from '../../src/model/tokenizer.ts';
import { openCheckpoint } from '../../src/node/checkpoint.ts';
import { Random } from '../../src/random.ts';
import { readFiller } from './filler.ts';
import { buildHistories } from './histories.ts';
import { describe, readSet, trained, type Study } from './study.ts';
import { trust } from './trust.ts';

const MOST_POINTS_LOST = 5;
const LEAST_FOUND = 0.9;

async function readHistories(study: Study): Promise<Record<'train' | 'test', LabelledDocument[]>> {
  const notes = await readSet(study, 'mtsamples');
  const tokenizer = await loadTokenizer(await openCheckpoint(DEFAULT_CHECKPOINT));
  const random = new Random(0);
  const build = async (part: 'train' | 'test'): Promise<LabelledDocument[]> =>
    buildHistories(notes[part], await readFiller(study.data, part, random), tokenizer, random);
  return { train: await build('train'), test: await build('test') };
}

export async function buried(study: Study): Promise<void> {
  const { train, test } = await readHistories(study);
  const model = await trained(study, train);
  const scores = await model.evaluate(test);
  study.record({ strategy: 'segment', ...describe(scores) });

  const answers = await model.predict(test, undefined, { evidence: true });
  const amongOthers = answers.filter((_, i) => splitNotes(test[i]).length > 1);
  const found = amongOthers.filter(({ id, passages }) => passages?.[0]?.note === id).length;
  const { length: of } = amongOthers;
  study.record({ topPassageInTheNote: found, of, passes: found >= LEAST_FOUND * of });

  const { test: notes } = await readSet(study, 'mtsamples');
  const alone = await model.evaluate(notes);
  const lost = 100 * (alone.macroF1 - scores.macroF1);
  study.record({ notesAlone: describe(alone), lost, passes: lost <= MOST_POINTS_LOST });
  await trust(study, model, test, notes);
}

/** The same notes, with a model that never saw a history. */
export async function notesAlone(study: Study): Promise<void> {
  const { train, test } = await readSet(study, 'mtsamples');
  const model = await trained(study, train);
  study.record(describe(await model.evaluate(test)));
  await trust(study, model, test, test);
}

export async function buriedBy(strategy: string, study: Study): Promise<void> {
  const { train, test } = await readHistories(study);
  const model = await trained(study, train, { strategy });
  study.record({ strategy, ...describe(await model.evaluate(test)) });
}
