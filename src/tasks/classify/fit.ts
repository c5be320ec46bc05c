/**
 * A classification run: the baseline, a head on the frozen encoder, then the adapter and that head
 * together, and last a head fitted afresh on whole notes. Starting from a fitted head means that the
 * adapter's first steps refine the encoder, rather than bend it to a random head.
 */
import { toUnitLength } from '../../model/embeddings.ts';
import type { Encoder } from '../../model/encoder.ts';
import { folds, FOLDS } from '../../train/folds.ts';
import type { LinearHead } from '../../train/logistic.ts';
import { VALIDATIONS } from '../../train/loop.ts';
import { macroF1OfLogits } from '../../train/metrics.ts';
import type { Target } from '../../train/targets.ts';
import { stepCost } from '../adapters.ts';
import { characters, type Job } from '../job.ts';
import type { ClassPlan, ClassTypes } from './types.ts';
import type { Fit, Fitted } from '../task.ts';
import { ownerOf } from './baseline-terms.ts';
import { fitBaseline, requireTerms } from './baseline.ts';
import { BASELINE_ALONE, blended, chooseBlend, forTuned } from './blend.ts';
import { headNotes, schedule, stoppedNotes } from './budget.ts';
import { Classifier } from './classifier.ts';
import { crossValidate, readingOf, type CrossValidation } from './cross-validation.ts';
import { fitFamiliarity } from './familiarity.ts';
import { headLogits, type HeadFitter } from './head.ts';
import { notesOf } from './notes.ts';
import type { ClassifyOptions } from './options.ts';
import type { ClassifyPlan } from './plan.ts';
import { embedNotes } from './reader.ts';
import { openReading, type Reading } from './reading.ts';
import type { Parts } from './saved-parts.ts';
import { beginZeroShot } from './template/zero-shot.ts';
import { contrastiveTuning, tuning } from './tuning.ts';

export async function beginFit(
  plan: ClassifyPlan,
  options: ClassifyOptions,
  encoder: Encoder | undefined,
  job: Job,
): Promise<Fit<ClassTypes>> {
  if (!encoder) return beginSupervised(plan, options, undefined, job);
  const reading = await openReading(plan, options, encoder, job);
  try {
    const begin = options.shots === 0 ? beginZeroShot : beginSupervised;
    return { ...(await begin(plan, options, reading, job)), dispose: reading.dispose };
  } catch (error) {
    reading.dispose();
    throw error;
  }
}

async function beginSupervised(
  plan: ClassPlan,
  options: ClassifyOptions,
  reading: Reading | undefined,
  job: Job,
): Promise<Fit<ClassTypes>> {
  const { seed } = options;
  const [train, validation] = [notesOf(plan.train, plan), notesOf(plan.validation, plan)];
  const targets = train.map(({ label }) => label);
  const foldOf = folds(plan.train, FOLDS, seed);
  const counted = await fitBaseline(plan.train, plan, foldOf, job.advance);
  const { baseline } = counted;
  const wordings = await counted.wordings(plan.train);
  const study = {
    plan,
    targets,
    foldOf,
    baseline: counted,
    seed,
    mayMix: options.blend === 'auto',
  };
  const validationCounts = validation.map(({ text }) => baseline.logits(text));

  if (!reading) {
    requireTerms(baseline);
    const parts = { baseline, blend: BASELINE_ALONE, familiarity: fitFamiliarity(wordings) };
    const done = fitted(plan, parts, await crossValidate(study, job.advance), validationCounts);
    return { finish: () => Promise.resolve(done) };
  }

  const { reader } = reading;
  const { checkpoint, adapter } = reader.encoder;
  const { first, last } = headNotes(train, Boolean(adapter), seed);
  const pick = (indices: readonly number[]): typeof train => indices.map((i) => train[i]);
  const { steps, characters: stepCharacters } = schedule(train, options);
  const stepWork = stepCharacters * stepCost(checkpoint.config.layers, adapter?.lowestLayer);
  const heldOutWork = characters([...validation, ...plan.test]);
  const training = adapter ? steps * stepWork + VALIDATIONS * characters(validation) : 0;
  job.expect(characters(pick([...first, ...last])) + training + heldOutWork);

  const embed = (notes: readonly { text: string }[], by = reader): Promise<Float32Array[]> =>
    embedNotes(by, notes, job);
  const truthOf = (notes: readonly number[]): Target[] => notes.map((i) => targets[i]);

  const frozen = await embed(pick(first), reading.untrained);
  const fit = await reading.headFitter(reading.untrained);
  const start = fit(frozen, truthOf(first));
  const rows: Float32Array[] = [];
  first.forEach((note, i) => (rows[note] = frozen[i]));
  const crossed = await crossValidate(
    { ...study, frozen: { notes: first, rows, fit } },
    job.advance,
  );

  const assemble = async (
    head: LinearHead,
    notes: number[],
    embeddings: readonly Float32Array[],
  ): Promise<Fitted<ClassTypes>> => {
    const unseen = await embed(validation);
    const heldOut = validation.map(({ label }, i) => ({
      transformer: headLogits(head, unseen[i]),
      baseline: validationCounts[i],
      label,
    }));
    // With no notes to validate on, cross-validating the frozen head stands in for the tuned one.
    const standIn = adapter ? forTuned(crossed.blend) : crossed.blend;
    const blend = heldOut.length > 0 ? chooseBlend(heldOut, study.mayMix) : standIn;
    const placed = notes.map((note, i) => ({
      embedding: toUnitLength(embeddings[i]),
      strength: Math.max(...counted.outOfFold[note]),
      target: targets[note],
      owner: ownerOf(plan.train[note]),
      fold: foldOf[note],
    }));
    const impressions = unseen.map((row, i) => ({
      embedding: toUnitLength(row),
      strength: Math.max(...validationCounts[i]),
    }));
    const familiarity = fitFamiliarity(wordings, placed, adapter && { head, heldOut: impressions });
    const parts = { baseline, transformer: { reader, head }, blend, familiarity };
    const logits = heldOut.map((own) => blended(blend, own.transformer, own.baseline));
    return fitted(plan, parts, crossed, logits);
  };
  const headSize = options.verbalizer === 'manual' ? 0 : start.weight.length + start.bias.length;
  if (!adapter) return { headSize, finish: () => assemble(start, first, frozen) };

  const tuner =
    options.method === 'setfit'
      ? contrastiveTuning(reader, train, options)
      : tuning(reader, train, start, options);
  const validate = async (): Promise<number> => {
    const [unseen, truth] = [await embed(validation), validation.map(({ label }) => label)];
    const head = await tuner.head?.();
    const logits = head
      ? unseen.map((row) => headLogits(head, row))
      : readByHalves(
          unseen,
          truth,
          folds(plan.validation, 2, seed),
          await reading.headFitter(reader),
        );
    return macroF1OfLogits(truth, logits);
  };
  return {
    headSize: tuner.head ? 0 : headSize,
    training: { ...tuner, steps, stepWork, ...(validation.length > 0 && { validate }) },
    async finish() {
      // Whoever stops a run wants it soon, and the head that trained is nearly as good.
      const { stopRequested } = job;
      const notes = stopRequested ? stoppedNotes(train, seed) : last;
      job.expect(characters(pick(notes)) + heldOutWork);
      const tuned = await embed(pick(notes));
      const trained = stopRequested ? await tuner.head?.() : undefined;
      const head = trained ?? (await reading.headFitter(reader))(tuned, truthOf(notes));
      return assemble(head, notes, tuned);
    },
  };
}

/** Where no head trains, each half of the validation notes is read by one fitted on the other. */
function readByHalves(
  rows: readonly Float32Array[],
  truth: readonly Target[],
  halfOf: readonly number[],
  fit: HeadFitter,
): Float32Array[] {
  const heads = [0, 1].map((half) => {
    const isOther = (_: unknown, i: number): boolean => halfOf[i] !== half;
    return fit(rows.filter(isOther), truth.filter(isOther));
  });
  return rows.map((row, i) => headLogits(heads[halfOf[i]], row));
}

function fitted(
  { labels, multiLabel, validation }: ClassPlan,
  parts: Omit<Parts, 'labels' | 'multiLabel'>,
  { readings, curve }: CrossValidation,
  validationLogits: readonly Float32Array[],
): Fitted<ClassTypes> {
  const validated = validation.map((note, i) => readingOf(note, validationLogits[i], multiLabel));
  return {
    predictor: new Classifier({ labels, multiLabel, ...parts }),
    findings: { crossValidated: [...readings, ...validated], curve },
  };
}
