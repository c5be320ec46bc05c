/** Whether int8 gives f32's labels, through the product's own classifier. */
import type { LabelledDocument } from '../../src/data/document.ts';
import { openEngine } from '../../src/node/engine.ts';
import type { Engine } from '../../src/tasks/engine.ts';
import type { ClassPrediction } from '../../src/tasks/classify/types.ts';
import type { Precision } from '../../src/tensor/options.ts';
import type { Study } from './study.ts';

/** Characters kept of each note. Rounding errors average out over a text, so short is the hard case. */
const LENGTH = 600;
/** The baseline has no precision, and blending it in would hide differences. */
export const RUN = { method: 'head', shots: 16, holdout: 0, blend: 'never' };
export const LEAST_AGREEMENT = 0.99;
/** Notes between results. */
const PART = 64;

export function openings(notes: readonly LabelledDocument[], length = LENGTH): LabelledDocument[] {
  return notes.map((note) => ({ ...note, text: note.text.slice(0, length) }));
}

export async function labelAgreement(study: Study, length = LENGTH): Promise<void> {
  const { model, threads, record } = study;
  const [train, test] = [openings(study.train, length), openings(study.test, length)];
  const open = (precision: Precision): Promise<Engine> =>
    openEngine({ device: 'cpu', precision, threads });

  let engine = await open('int8');
  const { files } = await engine.train('classify', train, { ...RUN, model });
  const answers = await (await engine.load(files)).as('classify').predict(test);
  engine.close();

  // The closest calls go first, so that a checkpoint that fails costs little time in f32.
  const queue = answers
    .map((answer, i) => ({ note: test[i], label: answer.label, margin: marginOf(answer) }))
    .sort((a, b) => a.margin - b.margin);
  const allowed = (1 - LEAST_AGREEMENT) * test.length;
  engine = await open('f32');
  const exact = (await engine.load(files)).as('classify');
  let [compared, different] = [0, 0];
  while (compared < queue.length && different <= allowed) {
    const part = queue.slice(compared, compared + PART);
    const found = await exact.predict(part.map(({ note }) => note));
    different += found.filter(({ label }, i) => label !== part[i].label).length;
    compared += part.length;
    record({ compared, different });
  }
  engine.close();
  record({ notes: test.length, compared, different, passes: different <= allowed });
}

export function marginOf({ scores }: ClassPrediction): number {
  const [best, second] = Object.values(scores).sort((a, b) => b - a);
  return best - second;
}
