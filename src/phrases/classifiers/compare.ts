/** The phrase classifiers side by side, and putting one to work. */
import { UserError } from '../../errors.ts';
import { DEFAULT_CHECKPOINT } from '../../model/source.ts';
import type { Engine } from '../../tasks/engine.ts';
import type { Monitor } from '../../tasks/types.ts';
import { folds } from '../../train/folds.ts';
import { scoreClasses, type ClassScores } from '../../train/metrics.ts';
import { readingOf, referencesOf, type Wording } from '../neighbours.ts';
import { partOf } from '../progress.ts';
import { CLASSIFIER_NAMES, LEAST_CONFIRMED, type PhraseClassifier } from './methods.ts';
import { Teacher, type LabelledPhrases } from './teacher.ts';

export interface ClassifierOptions {
  readonly model?: string;
  readonly seed?: number;
}

export interface ClassifierRow {
  readonly method: PhraseClassifier;
  /** On confirmed phrases that were held out. */
  readonly scores: ClassScores;
  readonly seconds: number;
}

const FOLDS = 3;

/** Holds out a third of the confirmed phrases. Every classifier learns from the rest, and from the matches. */
export async function comparePhraseClassifiers(
  engine: Engine,
  bank: LabelledPhrases,
  options: ClassifierOptions & { methods?: readonly PhraseClassifier[] } = {},
  monitor: Monitor = {},
): Promise<ClassifierRow[]> {
  const { model = DEFAULT_CHECKPOINT, seed = 0, methods = CLASSIFIER_NAMES } = options;
  const decided = referencesOf(bank.decided);
  if (decided.length < LEAST_CONFIRMED) {
    throw new UserError(
      `Confirm at least ${LEAST_CONFIRMED} phrases first, so that some can be held out.`,
    );
  }
  // An abbreviation is read as its long form, so the two must stay on one side.
  const groupOf = (phrase: Wording): string => readingOf(phrase).toLowerCase();
  const foldOf = folds(
    decided.map((each) => ({
      id: each.key,
      text: each.key,
      label: each.label,
      patient: groupOf(each),
    })),
    FOLDS,
    seed,
  );
  const heldOut = decided.filter((_, i) => foldOf[i] === 0);
  const groups = heldOut.map(groupOf);
  const hidden = new Set(groups);
  const isSeen = (phrase: Wording): boolean => !hidden.has(groupOf(phrase));
  const seen = { decided: decided.filter(isSeen), matched: bank.matched.filter(isSeen) };
  const teacher = new Teacher({ engine, model, seed }, seen, heldOut);

  const rows: ClassifierRow[] = [];
  for (const [i, method] of methods.entries()) {
    const started = performance.now();
    const part = partOf(monitor, i / methods.length, (i + 1) / methods.length);
    const answers = await teacher.answers(method, part);
    const labels = [...new Set([...teacher.classes, ...answers])];
    const probabilities = answers.map((answer) => labels.map((label) => Number(label === answer)));
    const scores = scoreClasses({
      labels,
      truth: heldOut.map(({ label }) => label),
      probabilities,
      groups,
    });
    rows.push({ method, scores, seconds: (performance.now() - started) / 1000 });
  }
  return rows;
}

/** Trains one classifier on the whole bank. Gives each phrase a label. */
export async function categorisePhrases(
  engine: Engine,
  bank: LabelledPhrases,
  phrases: readonly Wording[],
  {
    method,
    model = DEFAULT_CHECKPOINT,
    seed = 0,
  }: ClassifierOptions & { method: PhraseClassifier },
  monitor?: Monitor,
): Promise<string[]> {
  return new Teacher({ engine, model, seed }, bank, phrases).answers(method, monitor);
}
