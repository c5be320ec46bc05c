/** Reads notes whole, in overlapping passages, for the answers to questions. */
import { CodePoints } from '../../data/annotations/offsets.ts';
import { batches } from '../../model/batches.ts';
import { sum } from '../../numbers.ts';
import type { Encoding } from '../../text/tokenizer.ts';
import { bestSpan, merged, wholeWords, type Candidate } from './decode.ts';
import {
  overlapping,
  passageLogits,
  passageOf,
  roomBeside,
  type Passage,
  type Reader,
} from './passages.ts';

export type { Candidate, Reader };

export interface Ask {
  readonly question: string;
  readonly text: string;
}

interface Note extends Encoding {
  readonly text: string;
  readonly points: CodePoints;
}

interface Piece {
  readonly passage: Passage;
  readonly note: Note;
  readonly found: Candidate[];
  /** Its share of the note's characters. */
  readonly characters: number;
}

/**
 * For each ask, the best span of each of its passages, strongest first. Offsets count code points.
 * @param onBatch Awaited after each batch, with the number of characters that it stands for
 */
export async function readAnswers(
  reader: Reader,
  asks: readonly Ask[],
  onBatch?: (characters: number) => Promise<void>,
): Promise<Candidate[][]> {
  const found = asks.map((): Candidate[] => []);
  for (const batch of batches(pieces(reader, asks, found), ({ passage }) => passage.rows)) {
    const tensor = passageLogits(
      reader,
      batch.map(({ passage }) => passage),
    );
    let logits = await tensor.data<'float32'>().finally(() => tensor.dispose());
    for (const piece of batch) {
      const candidate = candidateOf(piece, logits, reader.answerTokens);
      if (candidate.text !== '') piece.found.push(candidate);
      logits = logits.subarray(2 * piece.passage.rows);
    }
    await onBatch?.(sum(batch, ({ characters }) => characters));
  }
  return found.map(merged);
}

function* pieces(reader: Reader, asks: readonly Ask[], found: Candidate[][]): Generator<Piece> {
  const { encoder, overlap } = reader;
  const { tokenizer } = encoder.checkpoint;
  let note: Note | undefined;
  for (const [i, { question, text }] of asks.entries()) {
    if (note?.text !== text)
      note = { ...tokenizer.encode(text), text, points: new CodePoints(text) };
    const asked = tokenizer.encode(question.trim()).ids;
    const ranges = overlapping(note.ids.length, roomBeside(reader, asked), overlap);
    for (const range of ranges) {
      const passage = passageOf(encoder, asked, note.ids, range);
      yield { passage, note, found: found[i], characters: text.length / ranges.length };
    }
  }
}

/** @param logits Those of the passage come first. */
function candidateOf({ passage, note }: Piece, logits: Float32Array, longest: number): Candidate {
  const rows = (first: number, count: number): Float32Array =>
    logits.subarray(2 * first, 2 * (first + count));
  const span = bestSpan(
    rows(passage.firstRow, passage.end - passage.start),
    rows(passage.emptyRow, 1),
    longest,
  );
  const { start, end } = wholeWords(note.points, note.offsets.subarray(2 * passage.start), span);
  return { ...span, start, end, text: note.points.slice(start, end) };
}
