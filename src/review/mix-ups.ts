/** Where a model goes wrong: counts by label, and the part of a confusion matrix worth drawing. */
import type { ClassScores } from '../train/metrics.ts';
import { sameLabels, type Answer, type Labelling } from './answers.ts';

export interface Confusion {
  readonly labels: readonly string[];
  /** [true][given] */
  readonly counts: readonly (readonly number[])[];
}

export const OUTCOMES = ['found', 'missed', 'added'] as const;
export type Outcome = (typeof OUTCOMES)[number];
export type LabelCounts = { readonly label: string } & Record<Outcome, number>;

export interface Counts {
  readonly byLabel: readonly LabelCounts[];
  /** Absent where a note may have several labels. */
  readonly confusion?: Confusion;
}

export function outcomeOf({ truth, given }: Answer, label: string): Outcome | undefined {
  if (truth.includes(label)) return given.includes(label) ? 'found' : 'missed';
  return given.includes(label) ? 'added' : undefined;
}

export function countAnswers(answers: readonly Answer[], model: Labelling): Counts {
  const labels = [...new Set([...model.labels, ...answers.flatMap(({ truth }) => truth)])];
  const byLabel = labels.map((label) => {
    const counts = { label, found: 0, missed: 0, added: 0 };
    for (const answer of answers) {
      const outcome = outcomeOf(answer, label);
      if (outcome) counts[outcome]++;
    }
    return counts;
  });
  if (model.multiLabel) return { byLabel };
  const counts = labels.map(() => labels.map(() => 0));
  for (const { truth, given } of answers)
    counts[labels.indexOf(truth[0])][labels.indexOf(given[0])]++;
  return { byLabel, confusion: { labels, counts } };
}

/** As they were when the run was scored. */
export function savedCounts({ perLabel, confusion }: ClassScores): Counts {
  const byLabel = Object.entries(perLabel).map(([label, { correct, support, predicted }]) => ({
    label,
    found: correct,
    missed: support - correct,
    added: predicted - correct,
  }));
  return { byLabel, confusion };
}

export function sameCounts(a: Counts, b: Counts): boolean {
  const lines = ({ byLabel }: Counts): string[] =>
    byLabel.map(({ label, found, missed, added }) => `${found} ${missed} ${added} ${label}`);
  return sameLabels(lines(a), lines(b));
}

export interface MixUp {
  readonly truth: number;
  readonly given: number;
  readonly notes: number;
}

/** The commonest first; with a `focus`, only those to or from that label. */
export function listMixUps({ counts }: Confusion, focus?: number): MixUp[] {
  return counts
    .flatMap((row, truth) =>
      row.flatMap((notes, given) => (notes > 0 && given !== truth ? { truth, given, notes } : [])),
    )
    .filter(({ truth, given }) => focus === undefined || focus === truth || focus === given)
    .sort((a, b) => b.notes - a.notes);
}

/**
 * The rows and columns of a matrix of at most `most` labels, each as the labels that it covers.
 * Labels are taken from the commonest mix-ups, of `focus` if given, and the rest share the last.
 */
export function chooseAxis(confusion: Confusion, most: number, focus?: number): number[][] {
  const all = confusion.labels.map((_, label) => label);
  if (all.length <= most) return all.map((label) => [label]);
  const mixed = listMixUps(confusion, focus).flatMap(({ truth, given }) => [truth, given]);
  const shown = [...new Set(focus === undefined ? [...mixed, ...all] : [focus, ...mixed])].slice(
    0,
    most - 1,
  );
  return [...shown.map((label) => [label]), all.filter((label) => !shown.includes(label))];
}
