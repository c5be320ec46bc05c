/** Notes whose label a model that never saw it strongly disputes. */
import { labelsOf, type Document } from '../data/document.ts';
import { groupBy } from '../group-by.ts';
import type { Reading } from '../tasks/classify/types.ts';
import { argmax } from '../train/logistic-math.ts';
import { sameLabels, type Labelling } from './answers.ts';

/** The model must find its own answer this many times likelier than the note's. */
const ODDS = 2;
/** A model disputes a label with fewer training notes than this, whether it is right or not. */
export const LEARNABLE = 5;

/** What the user made of a suspect. It lapses if the note's labels change again. */
export interface Decision {
  readonly position: number;
  readonly run: string;
  readonly before: readonly string[];
  readonly after: readonly string[];
}

export interface Suspect {
  readonly position: number;
  /** Before any decision. */
  readonly labels: readonly string[];
  readonly suggested: readonly string[];
  readonly probabilities: readonly number[];
  /** How much likelier the suggestion is, from 0 to 1. */
  readonly margin: number;
  /** The suggestion drops a label that the model hardly knows. */
  readonly rare: boolean;
  readonly decision?: 'kept' | 'changed';
}

interface Inquiry {
  readonly run: string;
  readonly model: Labelling;
  readonly readings: readonly Reading[];
  readonly notes: readonly (Document & { test: boolean })[];
  readonly decisions: readonly Decision[];
}

/**
 * The most disputed first, and rare labels last. A note decided under this run keeps its place, so that the decision can
 * be undone; one decided under another is not raised again. Test notes are never suspects: moving
 * their labels towards the model would flatter every later score.
 */
export function findSuspects({ run, model, readings, notes, decisions }: Inquiry): Suspect[] {
  const decided = new Map(decisions.map((decision) => [decision.position, decision]));
  const dispute = model.multiLabel ? disputeAny : disputeOne;
  const read = readings.flatMap(({ id, probabilities }) => {
    const position = Number(id);
    const now = labelsOf(notes[position]);
    if (!now || notes[position].test) return [];
    const last = decided.get(position);
    const standing = last && sameLabels(last.after, now) ? last : undefined;
    return {
      position,
      probabilities,
      standing,
      labels: standing?.run === run ? standing.before : now,
    };
  });
  const uses = groupBy(
    read.flatMap(({ labels }) => labels),
    (label) => label,
  );
  const suspects = read.flatMap(({ standing, ...note }): Suspect | [] => {
    const { labels, probabilities } = note;
    const found = dispute(labels, model.labels, probabilities);
    if (!found || (standing && standing.run !== run)) return [];
    const dropped = labels.filter((label) => !found.suggested.includes(label));
    return {
      ...note,
      ...found,
      rare: dropped.some((label) => (uses.get(label)?.length ?? 0) < LEARNABLE),
      decision: standing && (sameLabels(labels, standing.after) ? 'kept' : 'changed'),
    };
  });
  return suspects.sort((a, b) => +a.rare - +b.rare || b.margin - a.margin);
}

type Dispute = Pick<Suspect, 'suggested' | 'margin'> | undefined;

function disputeOne(
  own: readonly string[],
  labels: readonly string[],
  p: readonly number[],
): Dispute {
  const [label, best] = [labels.indexOf(own[0]), argmax(p)];
  // The model has no opinion of a label that was made after it.
  if (own.length !== 1 || label < 0 || p[best] < ODDS * p[label]) return undefined;
  return { suggested: [labels[best]], margin: p[best] - p[label] };
}

function disputeAny(
  own: readonly string[],
  labels: readonly string[],
  p: readonly number[],
): Dispute {
  const against = labels.map((label, i) => (own.includes(label) ? 1 - p[i] : p[i]));
  const disputed = labels.filter((_, i) => against[i] >= ODDS * (1 - against[i]));
  if (disputed.length === 0) return undefined;
  return {
    suggested: [
      ...own.filter((label) => !disputed.includes(label)),
      ...disputed.filter((label) => !own.includes(label)),
    ],
    margin: 2 * Math.max(...against) - 1,
  };
}
