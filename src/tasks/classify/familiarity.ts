/**
 * Tells a note that is unlike the training notes: by its length, by how few of its words they share,
 * or by how far its embedding is from all of theirs. It keeps only averages over many patients.
 */
import { toUnitLength } from '../../model/embeddings.ts';
import { byRarestLabel } from '../../train/balance.ts';
import { dot } from '../../train/logistic-math.ts';
import type { LinearHead } from '../../train/logistic.ts';
import type { Target } from '../../train/targets.ts';
import type { Wording } from './words.ts';

export interface Familiarity {
  /** Unit vectors, each the mean of a group of labels. None without an encoder, or with few notes. */
  readonly centres: readonly Float32Array[];
  /** A familiar note is under none of these. */
  readonly floors: Wording & { readonly closeness: number };
}

/** Embeddings can be partly inverted, so a centre is never of fewer patients. */
const CENTRE_PATIENTS = 10;
/** The share of ordinary notes that may fall under each floor. */
const FLAGGED = { words: 0.01, known: 0.015, closeness: 0.025 };
/** A note that is merely short is fine; one of half the shortest length is not. */
const SHORTEST_SHARE = 0.5;

/** A training note, by the encoder that the model will use. */
export interface Placed {
  readonly embedding: Float32Array;
  readonly target: Target;
  /** The patient or, with none, the text. */
  readonly owner: string;
  readonly fold: number;
}

/** What an adapter has done to the encoder. */
export interface Tuned {
  readonly head: LinearHead;
  /** Of notes that it did not train on. With none, the centres are cross-validated. */
  readonly heldOut: readonly Float32Array[];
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
  const closenesses = tuned?.heldOut.length
    ? tuned.heldOut.map((row) => closeness(centres, row))
    : crossValidate(groups, centre);
  const floor = (key: keyof Wording): number =>
    floorOf(
      wordings.map((own) => own[key]),
      FLAGGED[key],
    );
  return {
    centres,
    floors: {
      words: Math.max(1, SHORTEST_SHARE * floor('words')),
      known: floor('known'),
      closeness: centres.length > 0 ? floorOf(closenesses, FLAGGED.closeness) : -1,
    },
  };
}

export function isUnfamiliar(
  { centres, floors }: Familiarity,
  { words, known }: Wording,
  embedding: Float32Array,
): boolean {
  return (
    words < floors.words || known < floors.known || closeness(centres, embedding) < floors.closeness
  );
}

function closeness(centres: readonly Float32Array[], embedding: Float32Array): number {
  return centres.reduce((best, centre) => Math.max(best, dot(centre, embedding)), -1);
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
  const counts = new Map<string, number>();
  for (const { owner } of notes) counts.set(owner, (counts.get(owner) ?? 0) + 1);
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

function crossValidate(groups: readonly Placed[][], centre: Centre): number[] {
  const all = groups.flat();
  return [...new Set(all.map(({ fold }) => fold))].flatMap((held) => {
    const rest = groups.map((group) => group.filter(({ fold }) => fold !== held));
    const centres = rest.filter(({ length }) => length > 0).map(centre);
    return all
      .filter(({ fold }) => fold === held)
      .map(({ embedding }) => closeness(centres, embedding));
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
  const mean = sorted.reduce((sum, value) => sum + value, 0) / sorted.length;
  const variance = sorted.reduce((sum, value) => sum + (value - mean) ** 2, 0) / sorted.length;
  return sorted[0] - (1 - rank) * Math.sqrt(variance);
}
