import { Random } from '../../../../random.ts';

const NAMES = ['fever', 'cough', 'rash', 'itch', 'seizure', 'headache'];
const LINKS = { follows: 'after', joins: 'with', none: 'no' };
const OPENINGS = ['the patient has', 'history of', 'please review', 'mild', 'severe', 'night'];

/** `[a]` marks the first mention, and `{b}` the second. */
export function pairOf(markedUp: string, label?: string, id = '') {
  const unmarked = (text: string) => text.replace(/[[\]{}]/g, '');
  const spans = ['[]', '{}'].map((brackets) => {
    const [start, end] = [...brackets].map(
      (bracket) => [...unmarked(markedUp.slice(0, markedUp.indexOf(bracket)))].length,
    );
    return { start, end, label: 'pain' };
  });
  return { id, text: unmarked(markedUp), spans, ...(label && { label }) };
}

/**
 * Pairs in the tiny checkpoint's words. A sentence has two, so the text alone cannot tell the label.
 * A document has two sentences.
 */
export function markedPairs(sentences: number, seed = 0) {
  const random = new Random(seed);
  const pick = <T>(from: T[]) => from[random.below(from.length)];
  return Array.from({ length: sentences }, (_, i) => {
    const opening = pick(OPENINGS);
    const clauses = [0, 1].map(() => [pick(NAMES), pick(Object.entries(LINKS)), pick(NAMES)]);
    return clauses.map(([, [label]], own) => {
      const parts = clauses.map(([a, [, word], b], at) =>
        at === own ? `[${a}] ${word} {${b}}` : `${a} ${word} ${b}`,
      );
      const pair = pairOf(`${opening} ${parts.join(' ; ')}`, label, `${i}.${own}`);
      return { ...pair, metadata: { document: `d${i >> 1}` } };
    });
  }).flat();
}
