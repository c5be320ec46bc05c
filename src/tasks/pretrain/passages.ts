/** What a step reads of a note: a window or DeCLUTR's spans, with the tokens to predict. */
import type { Checkpoint } from '../../model/checkpoint.ts';
import { enclose, longestWindow, type Tokens, type Window } from '../../model/sequence.ts';
import { mix, type Random } from '../../random.ts';
import { windows } from '../../text/windows.ts';
import type { Visit } from './corpus.ts';

export interface Passage extends Tokens {
  /** The rows whose states predict a token, and those tokens. */
  readonly rows: readonly number[];
  readonly targets: readonly number[];
  /** The same for the passages of one note. */
  readonly note: number;
  /** -1 if the note has none. */
  readonly category: number;
}

/** BERT's recipe: of the tokens chosen, most are masked, some are replaced, and the rest stay. */
const MASKING = { chosen: 0.15, masked: 0.8, replaced: 0.1 };
const ANCHORS = 2;
/** A note with fewer tokens has no spans worth contrasting. */
const LEAST_FOR_SPANS = 8;

/** Later passes read a note's next window, so that all of a long note comes up in turn. */
export function windowOf(
  checkpoint: Checkpoint,
  visit: Visit,
  size: number,
  random: Random,
): Passage {
  const { ids } = checkpoint.tokenizer.encode(visit.text);
  const all = windows(ids.length, Math.min(size, longestWindow({ checkpoint })));
  const { start, end } = all[(mix(visit.position) + visit.pass) % all.length];
  return passageOf(checkpoint, visit, ids.subarray(start, end), random);
}

/** Anchors, which also serve the language loss, each followed by its positive, which does not. */
export function spansOf(
  checkpoint: Checkpoint,
  visit: Visit,
  size: number,
  random: Random,
): Passage[] {
  const { ids } = checkpoint.tokenizer.encode(visit.text);
  if (ids.length < LEAST_FOR_SPANS) return [passageOf(checkpoint, visit, ids, random)];
  const spans = drawSpans(ids.length, Math.min(size, longestWindow({ checkpoint })), random);
  return spans.map(({ start, end }, i) =>
    passageOf(checkpoint, visit, ids.subarray(start, end), i % 2 === 0 ? random : undefined),
  );
}

/**
 * An anchor from each half of a note, each followed by a positive that touches, overlaps or lies in
 * it. As in DeCLUTR, anchors tend to be long, by Beta(4, 2), and positives short, by Beta(2, 4).
 */
export function drawSpans(
  tokens: number,
  size: number,
  random: Random,
): { start: number; end: number }[] {
  const stretch = Math.floor(tokens / ANCHORS);
  const longest = Math.min(size, stretch);
  // The k-th smallest of five uniform draws follows Beta(k, 6 - k).
  const lengthBy = (k: number): number => {
    const share = Float64Array.from({ length: 5 }, () => random.uniform()).sort()[k - 1];
    return Math.round(longest * (0.25 + 0.75 * share));
  };
  const place = (length: number, from: number, to: number): { start: number; end: number } => {
    const start = from + random.below(to - from - length + 1);
    return { start, end: start + length };
  };
  return Array.from({ length: ANCHORS }, (_, i) => {
    const anchor = place(lengthBy(4), i * stretch, (i + 1) * stretch);
    const length = lengthBy(2);
    const [from, to] = [Math.max(0, anchor.start - length), Math.min(tokens, anchor.end + length)];
    return [anchor, place(length, from, to)];
  }).flat();
}

/** @param random Given if the passage is to have targets. */
function passageOf(
  checkpoint: Checkpoint,
  { position: note, category }: Visit,
  text: Window,
  random?: Random,
): Passage {
  const { ids } = enclose(checkpoint, text);
  const plain = { ids, rows: [], targets: [], note, category };
  if (!random || text.length === 0) return plain;
  const { opening, mask, size } = checkpoint.tokenizer;
  if (checkpoint.config.architecture.causal || mask === undefined) {
    const targets = Array.from(ids.subarray(1));
    return { ...plain, rows: [...targets.keys()], targets };
  }
  const count = Math.max(1, Math.round(MASKING.chosen * text.length));
  const places = random.shuffled([...text.keys()]).slice(0, count);
  const rows = places.map((place) => opening.length + place);
  for (const row of rows) {
    const draw = random.uniform();
    if (draw < MASKING.masked) ids[row] = mask;
    else if (draw < MASKING.masked + MASKING.replaced) ids[row] = random.below(size);
  }
  return { ...plain, rows, targets: places.map((place) => text[place]) };
}
