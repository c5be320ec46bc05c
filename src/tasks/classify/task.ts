/** The `classify` task: one label for each document. */
import type { LabelledDocument } from '../../data/document.ts';
import { embedTexts } from '../../model/embeddings.ts';
import type { Encoder } from '../../model/encoder.ts';
import { argmax, macroF1 } from '../../train/metrics.ts';
import { VALIDATIONS } from '../../train/loop.ts';
import { folds } from '../../train/splits.ts';
import { characters, type Job } from '../job.ts';
import type { Fit, Plan, Task } from '../task.ts';
import { fitBaseline } from './baseline.ts';
import { chooseBlend } from './blend.ts';
import { Classifier } from './classifier.ts';
import { crossValidateHead, fitHead, headLogits } from './head.ts';
import type { ClassifyOptions } from './options.ts';
import { planClassification } from './plan.ts';
import { tuning } from './tuning.ts';

const FOLDS = 5;

export const classify: Task<ClassifyOptions> = {
  plan: planClassification,
  begin,
  restore: (files, labels, { window }, encoder) =>
    Classifier.restore(files, labels, window, encoder),
};

async function begin(
  plan: Plan,
  options: ClassifyOptions,
  encoder: Encoder | undefined,
  job: Job,
): Promise<Fit> {
  const { labels, train, validation, test } = plan;
  const { window } = options;
  const truthOf = (documents: LabelledDocument[]): number[] =>
    documents.map(({ label }) => labels.indexOf(label));
  const foldOf = folds(train, FOLDS, options.seed);
  const { baseline, outOfFold } = await fitBaseline(train, labels, foldOf, job.advance);
  if (!encoder) return { finish: async () => new Classifier(labels, baseline) };

  const steps = encoder.adapter
    ? Math.ceil(((options.epochs ?? 8) * train.length) / options.batchSize)
    : 0;
  const stepWork = 2.3 * options.batchSize * Math.min(550, characters(train) / train.length);
  job.expect(
    2 * characters(train) +
      steps * stepWork +
      VALIDATIONS * characters(validation) +
      characters(test),
  );
  const embed = (documents: LabelledDocument[]): Promise<Float32Array[]> =>
    embedTexts(
      encoder,
      documents.map(({ text }) => text),
      { window, onBatch: job.advance },
    );
  const truth = truthOf(train);
  const frozen = { rows: await embed(train), truth, classes: labels.length };
  const start = fitHead(frozen);
  const transformer = await crossValidateHead(frozen, foldOf, job.advance);
  const blend = chooseBlend({ transformer, baseline: outOfFold, truth }, options.blend === 'auto');
  if (!encoder.adapter)
    return {
      finish: async () => new Classifier(labels, baseline, { encoder, window, head: start }, blend),
    };

  const tuner = tuning(
    encoder,
    train.map(({ text }, i) => ({ text, label: truth[i] })),
    start,
    options,
  );
  const validate = async (): Promise<number> => {
    const head = await tuner.head();
    const predicted = (await embed(validation)).map((row) => argmax(headLogits(head, row)));
    return macroF1(truthOf(validation), predicted, labels.length);
  };
  return {
    training: { ...tuner, steps, stepWork, ...(validation.length > 0 && { validate }) },
    async finish() {
      const head = fitHead({ ...frozen, rows: await embed(train) });
      return new Classifier(labels, baseline, { encoder, window, head }, blend);
    },
  };
}
