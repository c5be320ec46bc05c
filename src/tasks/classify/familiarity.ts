/**
 * Tells a note that is unlike the training notes: by its length, by how few of its words they share,
 * by how far its embedding is from all of theirs, or by that and by no label's words being in it.
 * It keeps only averages over many patients.
 */
import { tally } from '../../group-by.ts';
import { toUnitLength } from '../../model/embeddings.ts';
import { byRarestLabel } from '../../train/balance.ts';
import { dot } from '../../train/logistic-math.ts';
import type { LinearHead } from '../../train/logistic.ts';
import { isMultiLabel, type Target } from '../../train/targets.ts';
import type { Wording } from './words.ts';

export interface Familiarity {
  /** Unit vectors, each the mean of a group of labels. None without an encoder, or with few notes. */
  readonly centres: readonly Float32Array[];
  /** A familiar note is under none of these. */
  readonly floors: Wording & { readonly closeness: number };
  /**
   * A note of the usual kind on a new subject is only a little far from the centres, and speaks only
   * a little less for its best label. `closeness + weight × strength` adds the two.
   */
  readonly match?: { readonly weight: number; readonly floor: number };
}

/** What the two halves of a model make of a note that they did not train on. */
export interface Impression {
  readonly embedding: Float32Array;
  /** The baseline's highest logit. */
  readonly strength: number;
}

/** Embeddings can be partly inverted, so a centre is never of fewer patients. */
const CENTRE_PATIENTS = 10;
/** The share of ordinary notes that may fall under each floor. */
const FLAGGED = { words: 0.01, known: 0.015, closeness: 0.025, match: 0.015 };
/** How many times as much as closeness, each over its spread. It is the better sign of a new subject. */
const STRENGTH_COUNTS = 2;
/** A note that is merely short is fine; one of half the shortest length is not. */
const SHORTEST_SHARE = 0.5;

/** A training note, by the encoder that the model will use and a baseline without its fold. */
export interface Placed extends Impression {
  readonly target: Target;
  /** The patient or, with none, the text. */
  readonly owner: string;
  readonly fold: number;
}

/** What an adapter has done to the encoder. */
export interface Tuned {
  readonly head: LinearHead;
  /** Of notes that it did not train on. With none, the centres are cross-validated. */
  readonly heldOut: readonly Impression[];
}

/** @param wordings Of training notes, each against a vocabulary that owes nothing to its patient. */
export function fitFamiliarity(
  wordings: readonly Wording[],
  notes: readonly Placed[] = [],
  tuned?: Tuned,
): Familiarity {
  const groups = groupNotes(notes);
  const ignored = tuned ? headAxes(tuned.head) : [];
  const centre: Centre = (group) => toUnitLength(without(sumOf(group), ignored));
  const centres = groups.map(centre);
  const measured = tuned?.heldOut.length
    ? tuned.heldOut.map((own) => measure(centres, own))
    : crossValidate(groups, centre);
  const closenesses = measured.map((own) => own.closeness);
  // A note to which none of several labels applies is an ordinary one.
  const isMatched = centres.length > 0 && !isMultiLabel(notes.map(({ target }) => target));
  const floor = (key: keyof Wording): number =>
    floorOf(
      wordings.map((own) => own[key]),
      FLAGGED[key],
    );
  return {
    centres,
    ...(isMatched && { match: fitMatch(measured) }),
    floors: {
      words: Math.max(1, SHORTEST_SHARE * floor('words')),
      known: floor('known'),
      closeness: centres.length > 0 ? floorOf(closenesses, FLAGGED.closeness) : -1,
    },
  };
}

function fitMatch(measured: readonly Measured[]): Familiarity['match'] {
  const spread = (key: keyof Measured): number => deviation(measured.map((own) => own[key]));
  const weight =
    spread('strength') > 1e-6 ? (STRENGTH_COUNTS * spread('closeness')) / spread('strength') : 0;
  const matches = measured.map(({ closeness, strength }) => closeness + weight * strength);
  return { weight, floor: floorOf(matches, FLAGGED.match) };
}

export function isUnfamiliar(
  familiarity: Familiarity,
  { words, known }: Wording,
  note: Impression,
): boolean {
  const { centres, floors } = familiarity;
  return (
    words < floors.words ||
    known < floors.known ||
    measure(centres, note).closeness < floors.closeness ||
    (unfamiliarity(familiarity, note) ?? 0) > 0
  );
}

/** How far a note's match is under its floor. Undefined for a model that has no match. */
export function unfamiliarity(
  { centres, match }: Familiarity,
  note: Impression,
): number | undefined {
  return match && match.floor - measure(centres, note).closeness - match.weight * note.strength;
}

type Measured = Record<'closeness' | 'strength', number>;

function measure(centres: readonly Float32Array[], { embedding, strength }: Impression): Measured {
  const closeness = centres.reduce((best, centre) => Math.max(best, dot(centre, embedding)), -1);
  return { closeness, strength };
}

/**
 * A group for each label, with small ones pooled. No note is in two groups, or one centre could be
 * subtracted from another to leave that note.
 */
function groupNotes(notes: readonly Placed[]): Placed[][] {
  const labels = byRarestLabel(notes.map(({ target }) => target));
  const groups: Placed[][] = [];
  let pool: Placed[] = [];
  for (const members of labels.sort((a, b) => a.length - b.length)) {
    pool = pool.concat(members.map((i) => notes[i]));
    if (new Set(pool.map(({ owner }) => owner)).size < CENTRE_PATIENTS) continue;
    groups.push(pool);
    pool = [];
  }
  if (groups.length > 0) groups[0] = groups[0].concat(pool);
  return groups;
}

/** Every patient weighs the same, however many notes they have. */
function sumOf(notes: readonly Placed[]): Float32Array {
  const counts = tally(notes.map(({ owner }) => owner));
  const sum = new Float32Array(notes[0].embedding.length);
  for (const { embedding, owner } of notes) {
    const weight = 1 / (counts.get(owner) ?? 1);
    for (let i = 0; i < sum.length; i++) sum[i] += weight * embedding[i];
  }
  return sum;
}

/**
 * An adapter pushes every note, a foreign one too, along the directions that the head reads, so
 * closeness along them says little. With very many labels they leave too little else, and stay in.
 */
function headAxes({ weight, bias }: LinearHead): Float32Array[] {
  const width = weight.length / bias.length;
  const axes: Float32Array[] = [];
  if (bias.length > width / 4) return axes;
  for (let at = 0; at < weight.length; at += width) {
    const row = weight.subarray(at, at + width);
    const rest = without(row, axes);
    // The rows of a softmax sum to zero, so the last one is nothing new.
    if (dot(rest, rest) > 1e-4 * dot(row, row)) axes.push(toUnitLength(rest));
  }
  return axes;
}

function without(vector: Float32Array, axes: readonly Float32Array[]): Float32Array {
  return axes.reduce((rest, axis) => {
    const along = dot(rest, axis);
    return rest.map((value, i) => value - along * axis[i]);
  }, vector);
}

type Centre = (group: readonly Placed[]) => Float32Array;

function crossValidate(groups: readonly Placed[][], centre: Centre): Measured[] {
  const all = groups.flat();
  return [...new Set(all.map(({ fold }) => fold))].flatMap((held) => {
    const rest = groups.map((group) => group.filter(({ fold }) => fold !== held));
    const centres = rest.filter(({ length }) => length > 0).map(centre);
    return all.filter(({ fold }) => fold === held).map((own) => measure(centres, own));
  });
}

/**
 * A new value falls under the kth lowest of n with a chance of k / (n + 1). Where even the lowest is
 * too high for `share`, the floor goes up to a standard deviation under it.
 */
function floorOf(values: readonly number[], share: number): number {
  const sorted = Float64Array.from(values).sort();
  const rank = share * (sorted.length + 1);
  if (rank >= 1) return sorted[Math.floor(rank) - 1];
  return sorted[0] - (1 - rank) * deviation(values);
}

function deviation(values: readonly number[]): number {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length);
}
