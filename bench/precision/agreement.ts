/** Whether int8 gives f32's labels, through the product's own classifier. */
import type { LabelledDocument } from '../../src/data/document.ts';
import { openEngine } from '../../src/node/engine.ts';
import type { ModelFiles } from '../../src/tasks/types.ts';
import { PRECISIONS, type Study } from './study.ts';

/** Characters kept of each note. Rounding errors average out over a text, so short is the hard case. */
const LENGTH = 600;
/** The baseline has no precision, and blending it in would hide differences. */
const RUN = { method: 'head', shots: 16, holdout: 0, blend: 'never' };
const LEAST_AGREEMENT = 0.99;

export async function labelAgreement(study: Study, length = LENGTH): Promise<void> {
  const { model, threads, record } = study;
  const opening = (note: LabelledDocument): LabelledDocument => ({
    ...note,
    text: note.text.slice(0, length),
  });
  const [train, test] = [study.train.map(opening), study.test.map(opening)];
  const labels: string[][] = [];
  let files: ModelFiles | undefined;
  for (const precision of PRECISIONS) {
    const engine = await openEngine({ device: 'cpu', precision, threads });
    files ??= (await engine.train('classify', train, { ...RUN, model })).files;
    labels.push((await (await engine.load(files)).predict(test)).map(({ label }) => label));
    engine.close();
  }
  const same = labels[0].filter((label, i) => label === labels[1][i]).length;
  record({ notes: test.length, same, passes: same >= LEAST_AGREEMENT * test.length });
}
