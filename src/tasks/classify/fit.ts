/**
 * A classification run: the baseline, a head on the frozen encoder, then the adapter and that head
 * together, and last a head fitted afresh on whole notes. Starting from a fitted head means that the
 * adapter's first steps refine the encoder, rather than bend it to a random head.
 */
import { UserError } from '../../errors.ts';
import type { Encoder } from '../../model/encoder.ts';
import type { LinearHead } from '../../train/logistic.ts';
import { VALIDATIONS } from '../../train/loop.ts';
import { macroF1OfLogits } from '../../train/metrics.ts';
import { folds } from '../../train/splits.ts';
import { stepCost } from '../adapters.ts';
import { characters, type Job } from '../job.ts';
import type { Fit, Fitted, Plan } from '../task.ts';
import { MIN_PATIENTS, ownerOf } from './baseline-terms.ts';
import { fitBaseline } from './baseline.ts';
import { BASELINE_ALONE, blended, chooseBlend, forTuned } from './blend.ts';
import { headNotes, schedule, stoppedNotes } from './budget.ts';
import { Classifier } from './classifier.ts';
import { crossValidate, readingOf, type CrossValidation } from './cross-validation.ts';
import { fitFamiliarity } from './familiarity.ts';
import { fitHead, headLogits, type Embedded } from './head.ts';
import { notesOf } from './notes.ts';
import type { ClassifyOptions } from './options.ts';
import type { Parts } from './saved-parts.ts';
import { embedNotes } from './transformer.ts';
import { tuning } from './tuning.ts';

const FOLDS = 5;

export async function beginFit(
  plan: Plan,
  options: ClassifyOptions,
  encoder: Encoder | undefined,
  job: Job,
): Promise<Fit> {
  const { labels } = plan;
  const { window, seed } = options;
  const [train, validation] = [notesOf(plan.train, plan), notesOf(plan.validation, plan)];
  const targets = train.map(({ label }) => label);
  const foldOf = folds(plan.train, FOLDS, seed);
  const counted = await fitBaseline(plan.train, plan, foldOf, job.advance);
  const { baseline, wordings } = counted;
  const study = {
    plan,
    targets,
    foldOf,
    baseline: counted,
    seed,
    mayMix: options.blend === 'auto',
  };
  const validationCounts = validation.map(({ text }) => baseline.logits(text));

  if (!encoder) {
    if (baseline.state().terms.length === 0) {
      throw new UserError(
        `The baseline uses only words found in the notes of ${MIN_PATIENTS} patients, and there are none; add notes, or choose another method.`,
      );
    }
    const parts = { baseline, blend: BASELINE_ALONE, familiarity: fitFamiliarity(wordings) };
    const done = fitted(plan, parts, await crossValidate(study, job.advance), validationCounts);
    return { finish: () => Promise.resolve(done) };
  }

  const { first, last } = headNotes(train, Boolean(encoder.adapter), seed);
  const pick = (indices: number[]): typeof train => indices.map((i) => train[i]);
  const { steps, characters: stepCharacters } = schedule(train, options);
  const stepWork =
    stepCharacters * stepCost(encoder.checkpoint.config.layers, encoder.adapter?.lowestLayer);
  const heldOutWork = characters([...validation, ...plan.test]);
  const training = encoder.adapter ? steps * stepWork + VALIDATIONS * characters(validation) : 0;
  job.expect(characters(pick([...first, ...last])) + training + heldOutWork);

  const embed = (notes: readonly { text: string }[], by = encoder): Promise<Float32Array[]> =>
    embedNotes({ encoder: by, window }, notes, job);
  const embedForHead = async (notes: number[], by = encoder): Promise<Embedded> => ({
    rows: await embed(pick(notes), by),
    truth: notes.map((i) => targets[i]),
    names: await embed(
      labels.map((text) => ({ text })),
      by,
    ),
  });

  // A new LoRA changes nothing yet, and costs time; a new prompt already moves the embeddings.
  const frozen = await embedForHead(
    first,
    encoder.adapter?.prompt ? encoder : { checkpoint: encoder.checkpoint },
  );
  const start = fitHead(frozen);
  const rows: Float32Array[] = [];
  first.forEach((note, i) => (rows[note] = frozen.rows[i]));
  const crossed = await crossValidate(
    { ...study, frozen: { notes: first, rows, names: frozen.names } },
    job.advance,
  );

  const assemble = async (
    head: LinearHead,
    notes: number[],
    embeddings: readonly Float32Array[],
  ): Promise<Fitted> => {
    const unseen = await embed(validation);
    const heldOut = validation.map(({ label }, i) => ({
      transformer: headLogits(head, unseen[i]),
      baseline: validationCounts[i],
      label,
    }));
    // With no notes to validate on, cross-validating the frozen head stands in for the tuned one.
    const standIn = encoder.adapter ? forTuned(crossed.blend) : crossed.blend;
    const blend = heldOut.length > 0 ? chooseBlend(heldOut, study.mayMix) : standIn;
    const placed = notes.map((note, i) => ({
      embedding: embeddings[i],
      target: targets[note],
      owner: ownerOf(plan.train[note]),
      fold: foldOf[note],
    }));
    const familiarity = fitFamiliarity(
      wordings,
      placed,
      encoder.adapter && { head, heldOut: unseen },
    );
    const parts = { baseline, transformer: { encoder, window, head }, blend, familiarity };
    const logits = heldOut.map((own) => blended(blend, own.transformer, own.baseline));
    return fitted(plan, parts, crossed, logits);
  };
  if (!encoder.adapter) return { finish: () => assemble(start, first, frozen.rows) };

  const tuner = tuning(encoder, train, start, options);
  const validate = async (): Promise<number> => {
    const head = await tuner.head();
    const logits = (await embed(validation)).map((row) => headLogits(head, row));
    return macroF1OfLogits(
      validation.map(({ label }) => label),
      logits,
    );
  };
  return {
    training: { ...tuner, steps, stepWork, ...(validation.length > 0 && { validate }) },
    async finish() {
      // Whoever stops a run wants it soon, and the head that trained is nearly as good.
      const { stopRequested } = job;
      const notes = stopRequested ? stoppedNotes(train, seed) : last;
      job.expect(characters(pick(notes)) + heldOutWork);
      const tuned = await embedForHead(notes);
      return assemble(stopRequested ? await tuner.head() : fitHead(tuned), notes, tuned.rows);
    },
  };
}

function fitted(
  { labels, multiLabel, validation }: Plan,
  parts: Omit<Parts, 'labels' | 'multiLabel'>,
  { readings, curve }: CrossValidation,
  validationLogits: readonly Float32Array[],
): Fitted {
  const validated = validation.map((note, i) => readingOf(note, validationLogits[i], multiLabel));
  return {
    predictor: new Classifier({ labels, multiLabel, ...parts }),
    crossValidated: [...readings, ...validated],
    curve,
  };
}
