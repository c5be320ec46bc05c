/** Whether int8 may be the default: its labels and its training, against Bedside's own f32. */
import type { LabelledDocument } from '../../src/data/document.ts';
import { mean } from '../../src/numbers.ts';
import type { Precision } from '../../src/tensor/options.ts';
import { Browser } from '../harness/browser.ts';
import { readNotes } from '../harness/notes.ts';
import { say, type Context, type Reading } from '../harness/row.ts';

/** Characters kept of each note. Rounding errors average out over a text, so short is the hard case. */
const LENGTH = 600;
const SEEDS = [0, 1, 2];
/** The baseline has no precision, and blending it in would hide differences. */
const RUN = { shots: 16, holdout: 0, blend: 'never' };

async function openings(
  context: Context,
  part: 'train' | 'test',
  length = LENGTH,
): Promise<LabelledDocument[]> {
  const notes = (await readNotes(context, part)).filter((_, i) => !context.quick || i % 40 === 0);
  return notes.map((note) => ({ ...note, text: note.text.slice(0, length) }));
}

export async function labelAgreement(
  context: Context,
  model: string,
  length = LENGTH,
): Promise<Reading> {
  const [train, test] = [
    await openings(context, 'train', length),
    await openings(context, 'test', length),
  ];
  const { api } = await (await Browser.open(context, ['bedside'])).tab('bedside');
  const open = (precision: Precision): Promise<unknown> =>
    api.open({ device: 'cpu', precision, threads: context.threads });
  await open('int8');
  await api.train(train, { ...RUN, model, method: 'head' });
  const quantised = await api.label(test);
  await open('f32');
  const exact = await api.label(test);
  const same = exact.filter((label, i) => label === quantised[i]).length;
  return { ours: (100 * same) / test.length, peer: 100, work: { notes: test.length, same } };
}

export async function trainingAgreement(context: Context, model: string): Promise<Reading> {
  const [train, test] = [await openings(context, 'train'), await openings(context, 'test')];
  const { api } = await (await Browser.open(context, ['bedside'])).tab('bedside');
  const scores: Record<Precision, number[]> = { int8: [], f32: [] };
  for (const precision of ['int8', 'f32'] as const) {
    await api.open({ device: 'cpu', precision, threads: context.threads });
    for (const seed of SEEDS) {
      const { macroF1 } = await api.trainAndScore(train, test, { ...RUN, model, seed });
      say(`  ${precision}, seed ${seed}: macro-F1 ${macroF1.toFixed(3)}`);
      scores[precision].push(100 * macroF1);
    }
  }
  return { ours: mean(scores.int8), peer: mean(scores.f32), macroF1: scores };
}
