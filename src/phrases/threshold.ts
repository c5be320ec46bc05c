/** How near is near enough: the precision–recall curve of giving a phrase its neighbour's label. */
import type { Labelled, Neighbour, Neighbours } from './neighbours.ts';

/** A decided phrase, and its nearest among the other phrases of the bank. */
export interface Trial {
  readonly label: string | null;
  readonly nearest: Neighbour | undefined;
}

export interface ThresholdPoint {
  readonly threshold: number;
  /** Phrases at least this near to their neighbour, and those of them that have its label. */
  readonly suggested: number;
  readonly right: number;
  readonly precision: number;
  /** Of the confirmed phrases. */
  readonly recall: number;
  readonly f1: number;
}

export interface ThresholdCurve {
  readonly confirmed: number;
  readonly rejected: number;
  /** From the highest threshold down. Empty while there are too few decisions. */
  readonly points: readonly ThresholdPoint[];
  /** That of the best F1. */
  readonly best?: number;
}

/** Of confirmed phrases, and of rejected ones: with only one kind, any threshold looks right. */
export const LEAST_OF_EACH = 5;

export function thresholdCurve(trials: readonly Trial[]): ThresholdCurve {
  const rejected = trials.filter(({ label }) => label === null).length;
  const confirmed = trials.length - rejected;
  if (Math.min(confirmed, rejected) < LEAST_OF_EACH) return { confirmed, rejected, points: [] };
  const ranked = trials
    .flatMap(({ label, nearest }) => (nearest ? [{ ...nearest, truth: label }] : []))
    .sort((a, b) => b.similarity - a.similarity);
  let right = 0;
  const points = ranked.flatMap(({ label, truth, similarity }, i) => {
    if (label === truth) right++;
    if (ranked[i + 1]?.similarity === similarity) return [];
    const suggested = i + 1;
    const [precision, recall] = [right / suggested, right / confirmed];
    const f1 = (2 * right) / (suggested + confirmed);
    return { threshold: similarity, suggested, right, precision, recall, f1 };
  });
  const top = points.reduce((most, { f1 }) => Math.max(most, f1), 0);
  return { confirmed, rejected, points, best: points.find(({ f1 }) => f1 === top)?.threshold };
}

/** Each decided phrase is left out of the bank in turn. */
export function curveOf(neighbours: Neighbours, decided: readonly Labelled[]): ThresholdCurve {
  return thresholdCurve(
    decided.map((phrase) => ({ label: phrase.label, nearest: neighbours.nearest(phrase) })),
  );
}

/** The neighbour's label, if it is near enough. With no threshold yet, any neighbour is. */
export function labelFrom(
  nearest: Neighbour | undefined,
  threshold = -Infinity,
): string | undefined {
  return nearest && nearest.similarity >= threshold ? nearest.label : undefined;
}
