/** Encodes segments off the tape, and keeps only sums that add up over the parts of a history. */
import * as tf from '@tensorflow/tfjs';
import { batches } from '../../model/batches.ts';
import { sequenceLength, type Encoder } from '../../model/encoder.ts';
import { attend, EMPTY_WEIGHT, onDevice, textRows, type Head } from './attention.ts';
import type { Drawn } from './segments.ts';

export interface Summary {
  /** [2 × labels]: the sums of the tokens' weights, then of their weighted values. */
  readonly sums: Float64Array;
  /** [width]: the sum of the tokens' states, each by its mean weight over the labels. */
  readonly states: Float64Array;
}

export interface NoteSummary extends Summary {
  /** [words, labels]: each word's weighted values. */
  readonly byWord: Float32Array;
}

export interface Request {
  readonly segments: readonly Drawn[];
  /** What reading it counts for in the job's progress. */
  readonly work: number;
  /** For a whole note: keeps each word's share. */
  readonly byWord?: boolean;
}

/** A request's summary does not depend on the others. Requests are drawn only as they are needed. */
export async function summarise(
  encoder: Encoder,
  head: Head,
  requests: Iterable<Request>,
  advance: (work: number) => Promise<void>,
): Promise<NoteSummary[]> {
  const { width } = encoder.checkpoint.config;
  const classes = head.bias.length;
  const summaries: NoteSummary[] = [];
  function* pieces(): Generator<Piece> {
    for (const { segments, work, byWord } of requests) {
      const words = byWord ? (segments.at(-1)?.wordOf.at(-1) ?? -1) + 1 : 0;
      const into = {
        sums: new Float64Array(2 * classes),
        states: new Float64Array(width),
        byWord: new Float32Array(words * classes),
      };
      summaries.push(into);
      for (const segment of segments) yield { ...segment, into, work: work / segments.length };
    }
  }
  for (const batch of batches(pieces(), ({ ids }) => sequenceLength(encoder, ids))) {
    const tensors = tf.tidy(() => ({ ...attend(encoder, onDevice(head), batch) }));
    const [states, terms] = await Promise.all([
      tensors.states.data<'float32'>(),
      tensors.terms.data<'float32'>(),
    ]).finally(() => tf.dispose(tensors));
    const rows = textRows(encoder, batch);
    batch.forEach((piece, i) =>
      add(piece, states.subarray(rows[i] * width), terms.subarray(rows[i] * 2 * classes)),
    );
    await advance(batch.reduce((sum, { work }) => sum + work, 0));
  }
  return summaries;
}

interface Piece extends Drawn {
  readonly into: NoteSummary;
  readonly work: number;
}

function add({ wordOf, into }: Piece, states: Float32Array, terms: Float32Array): void {
  const [classes, width] = [into.sums.length / 2, into.states.length];
  for (let token = 0; token < wordOf.length; token++) {
    let weight = 0;
    for (let label = 0, at = 2 * classes * token; label < classes; label++, at++) {
      weight += terms[at] / classes;
      into.sums[label] += terms[at];
      into.sums[classes + label] += terms[classes + at];
      if (into.byWord.length > 0)
        into.byWord[wordOf[token] * classes + label] += terms[classes + at];
    }
    for (let i = 0; i < width; i++) into.states[i] += weight * states[token * width + i];
  }
}

export function merged(parts: readonly Summary[]): Summary {
  const total = (key: keyof Summary): Float64Array =>
    parts[0][key].map((_, i) => parts.reduce((sum, part) => sum + part[key][i], 0));
  return { sums: total('sums'), states: total('states') };
}

/** What each label's weighted values are divided by. */
export function totalWeights({ sums }: Summary): Float64Array {
  return sums.subarray(0, sums.length / 2).map((sum) => sum + EMPTY_WEIGHT);
}

export function logitsOf(summary: Summary): Float32Array {
  const totals = totalWeights(summary);
  return Float32Array.from(totals, (total, label) => summary.sums[totals.length + label] / total);
}

/** The mean of the states, by the attention that they get. */
export function meanState(summary: Summary): Float32Array {
  const totals = totalWeights(summary);
  const total = totals.reduce((a, b) => a + b, 0) / totals.length;
  return Float32Array.from(summary.states, (sum) => sum / total);
}
