export const SLOTS = 1 << 15;
const MOST_WORDS = 100_000;
/** V8 makes a longer slice a view of its parent, so keeping it would keep a whole note. */
const LONGEST_COPIED = 12;

/** Caches a function of a word, in bounded memory. */
export function rememberWords(compute: (word: string) => number): (word: string) => number {
  const known = new Map<string, number>();
  return (word) => {
    let value = known.get(word);
    if (value === undefined) {
      if (known.size === MOST_WORDS) known.clear();
      known.set(detach(word), (value = compute(word)));
    }
    return value;
  };
}

/** A copy that does not hold on to the text that it was cut from. */
export function detach(piece: string): string {
  return piece.length > LONGEST_COPIED ? structuredClone(piece) : piece;
}

/** A number for each of a text's words. */
export type WordCoder = (words: {
  written: readonly string[];
  slots: readonly number[];
}) => number[];

/** As `rememberWords`, for a whole text. Most words are found by their slot, with no hashing. */
export function wordCoder(compute: (word: string) => number): WordCoder {
  const recall = rememberWords(compute);
  const [keys, values] = [new Array<string>(SLOTS).fill(''), new Int32Array(SLOTS)];
  return ({ written, slots }) =>
    slots.map((slot, at) => {
      if (keys[slot] !== written[at]) values[slot] = recall((keys[slot] = written[at]));
      return values[slot];
    });
}
