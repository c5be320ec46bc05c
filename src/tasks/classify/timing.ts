/** The time that classification takes. */
import type { Document } from '../../data/document.ts';
import { sum } from '../../numbers.ts';
import { Random } from '../../random.ts';
import { VALIDATIONS } from '../../train/loop.ts';
import { costsOf, type Costs, type Size, type Speeds } from '../costs.ts';
import { headNotes, roughTokens, schedule, takesSteps } from './budget.ts';
import { notesOf } from './notes.ts';
import type { ClassifyOptions } from './options.ts';
import { drawPassages } from './passages.ts';
import { planClassification, type ClassifyPlan } from './plan.ts';
import { templateSettings } from './template/settings.ts';

function templateTokens(options: ClassifyOptions): number {
  if (options.method !== 'template') return 0;
  return sum(templateSettings(options).parts, (part) => {
    if ('text' in part) return roughTokens(part);
    return part.kind === 'soft' ? part.count : Number(part.kind === 'mask');
  });
}

/** A step draws passages from a note, in place of the whole. */
export function noteCosts(shape: Size, speeds: Speeds, options: ClassifyOptions): Costs {
  const costs = costsOf(shape, speeds, options, templateTokens(options));
  const { sampleTokens, seed } = options;
  const random = new Random(seed);
  const train = (tokens: number): number => {
    // Every note over `sampleTokens` gives passages of the same lengths.
    const ids = new Int32Array(Math.min(tokens, sampleTokens + 1));
    return sum(drawPassages(ids, sampleTokens, random), ({ length }) => costs.train(length));
  };
  return { ...costs, train };
}

/** The encoder's seconds in a run that does not end early. */
export function classifySeconds(
  documents: readonly Document[],
  options: ClassifyOptions,
  shape: Size,
  speeds: Speeds,
): number {
  return plannedSeconds(planClassification(documents, options), options, shape, speeds);
}

export function plannedSeconds(
  plan: ClassifyPlan,
  options: ClassifyOptions,
  shape: Size,
  speeds: Speeds,
  tokensOf = roughTokens,
): number {
  const notes = notesOf(plan.train, plan);
  const adapts = takesSteps(options);
  const { first, read, train, step } = noteCosts(shape, speeds, options);
  const heads = headNotes(notes, adapts, options.seed);
  const validation = sum(plan.validation.map(tokensOf), read);
  const once =
    sum(heads.first, (i) => first(tokensOf(notes[i]))) +
    sum(heads.last, (i) => read(tokensOf(notes[i]))) +
    validation +
    sum(plan.unlabelled.map(tokensOf), first) +
    sum(plan.test.map(tokensOf), read);
  if (!adapts) return once;
  const { steps, notes: drawn } = schedule(notes, options);
  const eachNote = sum(notes.map(tokensOf), train) / notes.length;
  return once + steps * (step + drawn * eachNote) + VALIDATIONS * validation;
}
