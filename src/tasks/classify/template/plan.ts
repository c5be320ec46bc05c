/** What a template run checks and decides before any model loads. Safe to import without TensorFlow.js. */
import { labelsOf, type Document } from '../../../data/document.ts';
import { labelKey } from '../../../data/labels.ts';
import { listNames } from '../../../data/words.ts';
import { UserError } from '../../../errors.ts';
import { Random } from '../../../random.ts';
import type { ClassPlan } from '../types.ts';
import { sampleOf, takesSteps } from '../budget.ts';
import { MAX_LABELS, planLabelled } from '../labelled-plan.ts';
import type { ClassifyOptions } from '../options.ts';
import type { ClassifyPlan } from '../plan.ts';
import { parseLabelWords } from './label-words.ts';
import { templateSettings } from './settings.ts';

/** How many notes it takes to know the usual one. A few would be mostly of one label. */
const USUAL_NOTES = { least: 30, most: 100 };

const NO_STEPS =
  'The template has no soft tokens, so no training steps were taken and their settings were not used.';
const UNCALIBRATED =
  'No labelled notes were used, so the probabilities are rough; check the answers before relying on them.';

export function planTemplate(
  documents: readonly Document[],
  options: ClassifyOptions,
): ClassifyPlan {
  templateSettings(options);
  const named = parseLabelWords(options.labelWords).map(({ label }) => label);
  const plan =
    options.shots === 0
      ? planZeroShot(documents, options, named)
      : { ...planLabelled(documents, options), unlabelled: [] };
  const stray = named.findIndex((name) => !includes(plan.labels, name));
  if (stray >= 0) {
    throw new UserError(
      `Entry ${stray + 1} of the label words names a label that no training note has; the labels are ${listNames(plan.labels)}, and an entry is written Label=word,word.`,
    );
  }
  const tuned = options.epochs ?? options.learningRate ?? options.optimiser;
  if (tuned !== undefined && !takesSteps(options)) plan.warnings.push(NO_STEPS);
  return plan;
}

/** The labels are those `named`, or else the notes' own. Labelled notes serve only for the test. */
function planZeroShot(
  documents: readonly Document[],
  options: ClassifyOptions,
  named: string[],
): ClassifyPlan {
  if (named.length === 1 || named.length > MAX_LABELS) {
    throw new UserError(
      `With 0 shots the label words list every label; name from 2 to ${MAX_LABELS}, parted by semicolons.`,
    );
  }
  const found = [...new Set(documents.flatMap((document) => labelsOf(document) ?? []))];
  if (named.length === 0 && found.length === 0) {
    throw new UserError('None of the notes has a label; name the labels in the label words.');
  }
  const isCovered = named.length === 0 || found.every((label) => includes(named, label));
  const split: Partial<ClassPlan> =
    isCovered && (named.length === 0 || found.length > 1)
      ? planLabelled(documents, { ...options, shots: undefined })
      : {};
  if (split.multiLabel) {
    throw new UserError('With 0 shots a note gets exactly one label; for several, train on some.');
  }
  const { test = [], warnings = [] } = split;
  const tested = new Set(test);
  const rest = documents.filter((document) => !tested.has(document));
  const usual = sampleOf(rest, USUAL_NOTES.most, new Random(options.seed));
  return {
    labels: (named.length > 0 ? named : found).sort(),
    multiLabel: false,
    train: [],
    validation: [],
    test,
    unlabelled: usual.length < USUAL_NOTES.least ? [] : usual,
    warnings: [
      ...warnings,
      ...(isCovered
        ? []
        : ['Some notes have labels that the label words lack, so none were scored.']),
      UNCALIBRATED,
    ],
  };
}

function includes(labels: readonly string[], name: string): boolean {
  return labels.some((label) => labelKey(label) === labelKey(name));
}
