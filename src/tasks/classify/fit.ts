/**
 * A classification run: the baseline, a head on the frozen encoder, then the adapter and that head
 * together, and last a head fitted afresh on whole notes. Starting from a fitted head means that the
 * adapter's first steps refine the encoder, rather than bend it to a random head.
 */
import type { LabelledDocument } from '../../data/document.ts';
import { UserError } from '../../errors.ts';
import { embedTexts } from '../../model/embeddings.ts';
import type { Encoder } from '../../model/encoder.ts';
import type { LinearHead } from '../../train/logistic.ts';
import { VALIDATIONS } from '../../train/loop.ts';
import { argmax, macroF1 } from '../../train/metrics.ts';
import { folds } from '../../train/splits.ts';
import { stepCost } from '../adapters.ts';
import { characters, type Job } from '../job.ts';
import type { Fit, Fitted, Plan } from '../task.ts';
import { MIN_PATIENTS } from './baseline-terms.ts';
import { fitBaseline } from './baseline.ts';
import { chooseBlend, type HeldOut } from './blend.ts';
import { headNotes, schedule } from './budget.ts';
import { Classifier } from './classifier.ts';
import { crossValidateHead, fitHead, headLogits, type Embedded } from './head.ts';
import type { ClassifyOptions } from './options.ts';
import { tuning, type Note } from './tuning.ts';

const FOLDS = 5;

export async function beginFit(
  plan: Plan,
  options: ClassifyOptions,
  encoder: Encoder | undefined,
  job: Job,
): Promise<Fit> {
  const { labels } = plan;
  const { window, seed } = options;
  const foldOf = folds(plan.train, FOLDS, seed);
  const { baseline, outOfFold } = await fitBaseline(plan.train, labels, foldOf, job.advance);
  if (!encoder) {
    if (baseline.state().terms.length === 0) {
      throw new UserError(
        `The baseline uses only words found in the notes of ${MIN_PATIENTS} patients, and there are none; add notes, or choose another method.`,
      );
    }
    return {
      finish: () =>
        Promise.resolve({
          predictor: new Classifier(labels, baseline),
          crossValidated: [],
          curve: [],
        }),
    };
  }

  const toNote = ({ text, label }: LabelledDocument): Note => ({
    text,
    label: labels.indexOf(label),
  });
  const [train, validation] = [plan.train.map(toNote), plan.validation.map(toNote)];
  const { first, last } = headNotes(train, Boolean(encoder.adapter), seed);
  const pick = (indices: number[]): Note[] => indices.map((i) => train[i]);
  const { steps, characters: stepCharacters } = schedule(train, options);
  const stepWork =
    stepCharacters * stepCost(encoder.checkpoint.config.layers, encoder.adapter?.lowestLayer);
  const afterTraining = characters([...pick(last), ...validation, ...plan.test]);
  const training = encoder.adapter ? steps * stepWork + VALIDATIONS * characters(validation) : 0;
  job.expect(characters(pick(first)) + training + afterTraining);

  const embed = (texts: readonly string[], by = encoder): Promise<Float32Array[]> =>
    embedTexts(by, texts, { window, onBatch: job.advance });
  const embedForHead = async (notes: Note[], by: Encoder): Promise<Embedded> => ({
    rows: await embed(
      notes.map(({ text }) => text),
      by,
    ),
    truth: notes.map(({ label }) => label),
    names: await embed(labels, by),
  });
  const validationTruth = validation.map(({ label }) => label);
  const validationLogits = async (head: LinearHead): Promise<Float32Array[]> =>
    (await embed(validation.map(({ text }) => text))).map((row) => headLogits(head, row));

  // A new LoRA changes nothing yet, and costs time; a new prompt already moves the embeddings.
  const frozen = await embedForHead(
    pick(first),
    encoder.adapter?.prompt ? encoder : { checkpoint: encoder.checkpoint },
  );
  const start = fitHead(frozen);

  /** With no notes to validate on, cross-validating the frozen head stands in for the tuned one. */
  const heldOut = async (head: LinearHead): Promise<HeldOut[]> => {
    if (validation.length > 0) {
      return (await validationLogits(head)).map((transformer, i) => {
        const { text, label } = validation[i];
        return { transformer, baseline: baseline.logits(text), label };
      });
    }
    const logits = await crossValidateHead(
      frozen,
      first.map((i) => foldOf[i]),
      job.advance,
    );
    return first.flatMap((note, i) => {
      const transformer = logits[i];
      return transformer
        ? [{ transformer, baseline: outOfFold[note], label: train[note].label }]
        : [];
    });
  };
  const assemble = async (head: LinearHead): Promise<Fitted> => {
    const blend = chooseBlend(await heldOut(head), options.blend === 'auto');
    return {
      predictor: new Classifier(labels, baseline, { encoder, window, head }, blend),
      crossValidated: [],
      curve: [],
    };
  };
  if (!encoder.adapter) return { finish: () => assemble(start) };

  const tuner = tuning(encoder, train, start, options);
  const validate = async (): Promise<number> => {
    const predicted = (await validationLogits(await tuner.head())).map(argmax);
    return macroF1(validationTruth, predicted, labels.length);
  };
  return {
    training: { ...tuner, steps, stepWork, ...(validation.length > 0 && { validate }) },
    async finish() {
      // Whoever stops a run wants it soon, and the head that trained is nearly as good.
      const { stopRequested } = job;
      job.expect(afterTraining - (stopRequested ? characters(pick(last)) : 0));
      return assemble(
        stopRequested ? await tuner.head() : fitHead(await embedForHead(pick(last), encoder)),
      );
    },
  };
}
