/** From the classifiers' logits to spans and values. */
import type { Range } from '../../../data/annotations/types.ts';
import { touch } from '../../../text/ranges.ts';
import type { Found, Mention } from '../types.ts';
import { EDGES } from './head.ts';
import type { Network } from './network.ts';
import type { Overlapping } from './passages.ts';
import { FAINT } from './roles.ts';

export type Likely = Found['spans'][number];

/** Bounds the pairs that an untrained model can give the link classifier. */
const SPANS_A_WORD = 2;

/**
 * The best spans of a category's types. Of two with one type that overlap, only the better is kept,
 * unless such spans nested in training.
 * @param earlier Those already found among the passage's words.
 */
export function likelySpans(
  { schema, categories, habits }: Network,
  category: number,
  { words }: Overlapping,
  stretches: readonly Range[],
  { edges, paired }: Record<'edges' | 'paired', readonly Float32Array[]>,
  earlier: readonly Mention[],
  threshold: number,
): Likely[] {
  const chance = (row: Float32Array, at: number): number =>
    1 / (1 + Math.exp(row[2 * at] - row[2 * at + 1]));
  const likely = categories[category].flatMap((label) => {
    const type = schema.types.indexOf(label);
    const isWanted = schema.links.some(
      (link) =>
        link.to === label &&
        habits.singles.some(
          (role) => role.usual && role.type === link.from && role.label === link.label,
        ),
    );
    const least = isWanted ? FAINT * threshold : threshold;
    const [starts, ends] = [0, 1].map((k) =>
      edges.map((row) => chance(row, type * EDGES.length + k)),
    );
    return stretches.flatMap(({ start, end }, i) => {
      const alone = Math.sqrt(starts[start - words.start] * ends[end - 1 - words.start]);
      if (alone < least ** 2) return [];
      const score = Math.sqrt(alone * chance(paired[i], type));
      return score >= least ? [{ start, end, label, score }] : [];
    });
  });
  const kept: Likely[] = [];
  for (const span of likely.sort((a, b) => b.score - a.score)) {
    if (kept.length >= Math.max(1, SPANS_A_WORD / categories.length) * edges.length) break;
    const isRival = (other: Mention): boolean => other.label === span.label && touch(other, span);
    const isFree = habits.nesting.includes(span.label) || ![...earlier, ...kept].some(isRival);
    if (isFree) kept.push(span);
  }
  return kept;
}

/** Of the values that a type had in training. An attribute that it nearly always had is not left out. */
export function likelyValues(
  { schema, values: table }: Network,
  type: string,
  logits: Float32Array,
): Pick<Mention, 'attributes'> {
  const chosen = schema.attributes
    .filter((attribute) => attribute.type === type)
    .flatMap(({ name, values, required }) => {
      const at = table.names.indexOf(name);
      const none = at * table.classes;
      const logitOf = (value: string | true): number =>
        logits[none + 1 + table.values[at].indexOf(value)];
      const best = values.reduce((most, value) => (logitOf(value) > logitOf(most) ? value : most));
      return required || logitOf(best) > logits[none] ? [[name, best] as const] : [];
    });
  return chosen.length > 0 ? { attributes: Object.fromEntries(chosen) } : {};
}
