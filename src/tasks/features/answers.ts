/** The first stage: the reader is asked a feature's question of each passage. */
import type { Range } from '../../data/annotations/types.ts';
import { batches } from '../../model/batches.ts';
import { softmax } from '../../train/logistic-math.ts';
import type { Memo } from '../memo.ts';
import { bestSpan } from '../qa/decode.ts';
import { tokensOf } from '../qa/examples.ts';
import { passageLogits, passageOf, roomBeside, type Reader } from '../qa/passages.ts';
import { plain } from './examples.ts';
import type { Passage } from './text/passages.ts';
import type { Piece, Stated } from './text/pieces.ts';

export interface Asked {
  readonly question: string;
  readonly passage: Passage;
}

/** Its range is in the report. */
export interface Answer extends Range {
  /** For the classifier, where it is in words. */
  readonly stated: Stated;
  readonly isKnown: boolean;
  readonly score: number;
  readonly sentence: Range;
}

/** The least score of an answer in words that the pack knows, even if the reader points elsewhere. */
const VOUCHED = 0.2;

/** Some parts of a passage, from `start` to before `end`. */
interface Pointed extends Range {
  readonly score: number;
}

/** Where one reader, with unchanging weights, has pointed. Sizes are in characters. */
export type Wordings = Memo<string, Pointed>;

/** A passage as the reader sees it, and where each part is in that text. */
export function spelt({ parts }: Passage): { text: string; ranges: Range[] } {
  let end = -1;
  const ranges = parts.map(({ text }) => ({ start: end + 1, end: (end += text.length + 1) }));
  return { text: parts.map(({ text }) => text).join(' '), ranges };
}

/**
 * One for each that was asked, unless the reader points only at the feature's name. Reports from one
 * place say the same thing many times, and each wording is read once.
 * @param onBatch Awaited after each batch, with its share of the work
 * @param earlier Carries that from call to call, for a host that hands over a few reports at a time
 */
export async function answerAll(
  reader: Reader,
  asked: readonly Asked[],
  onBatch: (share: number) => Promise<void>,
  earlier?: Wordings,
): Promise<(Answer | undefined)[]> {
  const { encoder } = reader;
  const { tokenizer } = encoder.checkpoint;
  const keys = asked.map(({ question, passage }) =>
    JSON.stringify([question, passage.known?.part, passage.parts.map(({ text }) => text)]),
  );
  const pointed = new Map<string, Pointed>();
  const unread = new Map<string, Asked>();
  for (const [i, key] of keys.entries()) {
    const remembered = earlier?.get(key);
    if (remembered) pointed.set(key, remembered);
    else unread.set(key, asked[i]);
  }
  const distinct = [...unread].map(([key, own]) => {
    const { text, ranges } = spelt(own.passage);
    const encoding = tokenizer.encode(text);
    const question = tokenizer.encode(own.question).ids;
    const parts = ranges.map((range) => tokensOf(encoding, range));
    const known = own.passage.known && parts[own.passage.known.part];
    // Only a very small window is too short for a passage, and then it keeps the known result.
    const room = Math.min(encoding.ids.length, roomBeside(reader, question));
    const end = Math.max(room, known?.end ?? 0);
    const window = passageOf(encoder, question, encoding.ids, { start: end - room, end });
    return { key, parts, known, window };
  });

  for (const batch of batches(distinct, ({ window }) => window.rows)) {
    const tensor = passageLogits(
      reader,
      batch.map(({ window }) => window),
    );
    let logits = await tensor.data<'float32'>().finally(() => tensor.dispose());
    for (const { key, parts, known, window } of batch) {
      const { start, end, firstRow, emptyRow, rows } = window;
      const own = logits.subarray(2 * firstRow, 2 * (firstRow + end - start));
      const empty = logits.subarray(2 * emptyRow, 2 * emptyRow + 2);
      const span = known
        ? { ...known, score: support(own, empty, known.start - start, known.end - start) }
        : bestSpan(own, empty, reader.answerTokens);
      const shift = known ? 0 : start;
      const found = {
        start: parts.findIndex((part) => part.end > span.start + shift),
        end: parts.findLastIndex((part) => part.start < span.end + shift) + 1,
        score: span.score,
      };
      pointed.set(key, found);
      earlier?.set(key, found, key.length);
      logits = logits.subarray(2 * rows);
    }
    await onBatch(batch.length / distinct.length);
  }
  return asked.map(({ passage }, i) => answerIn(passage, pointed.get(keys[i]) as Pointed));
}

/** Rises with the probability that the reader's answer takes in some of these tokens. */
function support(logits: Float32Array, empty: Float32Array, from: number, to: number): number {
  const mass = (side: number, first: number, last: number): number =>
    softmax([empty[side], ...logits.filter((_, i) => i % 2 === side)])
      .slice(1 + Math.max(0, first), 1 + last)
      .reduce((sum, share) => sum + share, 0);
  return VOUCHED + (1 - VOUCHED) * mass(0, 0, to) * mass(1, from, logits.length);
}

/** An answer for the classifier, without the feature's name or any marks. */
export function wordingOf(pieces: readonly Piece[]): string {
  const words = pieces.filter(({ kind, text }) => kind !== 'name' && /[\p{L}\d]/u.test(text));
  return plain(words.map(({ text }) => text).join(' '));
}

function answerIn({ parts, known, sentence }: Passage, pointed: Pointed): Answer | undefined {
  const { score } = pointed;
  if (known) {
    const { start, end } = parts[known.part];
    return { start, end, score, sentence, stated: known, isKnown: true };
  }
  const own = parts
    .slice(Math.max(0, pointed.start), pointed.end)
    .filter(({ kind }) => kind !== 'not');
  const phrase = wordingOf(own);
  if (phrase === '') return undefined;
  const denied = parts.slice(0, pointed.end).some(({ kind }) => kind === 'not');
  const range = { start: own[0].start, end: own[own.length - 1].end };
  return { ...range, score, sentence, stated: { phrase, denied }, isKnown: false };
}
