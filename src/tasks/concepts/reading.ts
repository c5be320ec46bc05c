/** Runs passages through an encoder and a head, and hands back each word's tag probabilities. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import { batches } from '../../model/batches.ts';
import type { Encoder } from '../../model/encoder.ts';
import { longestWindow, sequenceLength, textStart } from '../../model/sequence.ts';
import { endToEnd } from '../../tensor/ops/sequences.ts';
import { softmax } from '../../train/logistic-math.ts';
import type { Job } from '../job.ts';
import type { Hints } from './hints.ts';
import { cutPassages, lengthOf, mapWords, readNote, type Note, type Passage } from './passages.ts';
import type { ScoredSpan } from './types.ts';

export interface Reader {
  readonly encoder: Encoder;
  /** Tokens of text in a passage, if the encoder takes as many. */
  readonly window: number;
  readonly hints?: Hints;
  /** [words, tags] */
  logits(passages: readonly Passage[]): Tensor2D;
  /** The spans of a run of words, by their places in it, from each word's tag probabilities. */
  decode(tags: readonly ArrayLike<number>[]): ScoredSpan[];
  /** A whole note's spans from all those that were decoded. Both count words. */
  settle(note: Note, spans: ScoredSpan[]): ScoredSpan[];
}

export function windowOf({ encoder, window }: Reader): number {
  return Math.min(window, longestWindow(encoder));
}

export function rowsOf(encoder: Encoder, { tokens }: Passage): number {
  return sequenceLength(encoder, { length: lengthOf(tokens) });
}

/** For each word, the rows of its tokens among the passages' states. */
export function wordRows(encoder: Encoder, passages: readonly Passage[]): number[][] {
  const runs = endToEnd(passages.map((passage) => rowsOf(encoder, passage)));
  return mapWords(passages, ({ note, tokens }, word, i) => {
    const first = note.tokenStarts[word];
    const row = runs[i].start + textStart(encoder) + first - tokens.start;
    const length = Math.min(note.tokenEnds[word], tokens.end) - first;
    return Array.from({ length }, (_, k) => row + k);
  });
}

/** Each text's spans, in code points. They do not depend on the other texts. */
export async function readSpans(
  reader: Reader,
  texts: readonly string[],
  job: Job,
): Promise<ScoredSpan[][]> {
  const { encoder } = reader;
  const found = texts.map((): ScoredSpan[] => []);
  function* passages(): Generator<Passage & { text: number }> {
    for (const text of texts.keys()) {
      const note = readNote(encoder.checkpoint.tokenizer, texts[text], reader.hints);
      for (const passage of cutPassages(note, windowOf(reader))) yield { ...passage, text };
    }
  }

  let tags: ArrayLike<number>[] = [];
  let decoded: ScoredSpan[] = [];
  for (const batch of batches(passages(), (passage) => rowsOf(encoder, passage))) {
    const rows = await readTags(reader, batch);
    let characters = 0;
    for (const { note, words, runsOn, text } of batch) {
      characters += note.ends[words.end - 1] - (note.ends[words.start - 1] ?? 0);
      tags.push(...rows.splice(0, lengthOf(words)));
      if (runsOn) continue;
      const first = words.end - tags.length;
      for (const span of reader.decode(tags)) {
        decoded.push({ ...span, start: first + span.start, end: first + span.end });
      }
      tags = [];
      if (words.end < note.starts.length) continue;
      found[text] = reader
        .settle(note, decoded)
        .map((span) => ({ ...span, start: note.starts[span.start], end: note.ends[span.end - 1] }));
      decoded = [];
    }
    await job.advance(characters);
  }
  return found;
}

async function readTags(
  reader: Reader,
  passages: readonly Passage[],
): Promise<ArrayLike<number>[]> {
  return (await readLogits(reader, passages)).map((row) => softmax(row));
}

function readLogits(reader: Reader, passages: readonly Passage[]): Promise<Float32Array[]> {
  return readRows(tf.tidy(() => reader.logits(passages)));
}

/** Takes over the tensor. */
export async function readRows(logits: Tensor2D): Promise<Float32Array[]> {
  const [words, width] = logits.shape;
  const values = await logits.data<'float32'>().finally(() => logits.dispose());
  return Array.from({ length: words }, (_, i) => values.subarray(i * width, (i + 1) * width));
}

const SIGNATURE_LENGTH = 64;

export async function readSignature(reader: Reader, text: string): Promise<number[]> {
  const note = readNote(reader.encoder.checkpoint.tokenizer, text, reader.hints);
  return signatureOf(await readLogits(reader, [...cutPassages(note, windowOf(reader))]));
}

/** Rows of logits, each less its mean, summed into a short vector of unit length. */
export function signatureOf(logits: readonly Float32Array[]): number[] {
  const sums = new Array<number>(SIGNATURE_LENGTH).fill(0);
  logits.forEach((row, word) => {
    const mean = row.reduce((sum, value) => sum + value) / row.length;
    row.forEach((value, tag) => (sums[(word + tag) % sums.length] += value - mean));
  });
  const length = Math.hypot(...sums) || 1;
  return sums.map((value) => value / length);
}
