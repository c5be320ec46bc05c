/**
 * A passage's part of a graph, in the order in which it is written. Each span is its words and then a
 * mark. A head, such as a trigger, is followed by the arguments that its links lead to:
 *
 *     smoker [Tobacco] non [State: Status, none] drinks [Alcohol] socially [Frequency: Frequency]
 */
import type { Range } from '../../../data/annotations/types.ts';
import type { Note, Passage } from '../../concepts/passages.ts';
import { wordsIn } from '../../concepts/words.ts';
import type { Schema } from '../schema.ts';
import type { Found, Graph, Mention } from '../types.ts';

export interface Mark extends Pick<Mention, 'attributes'> {
  readonly type: string;
  /** The label of the link from the last head. A head has none. */
  readonly link?: string;
}

/** It counts the note's words. */
export interface Entry extends Range {
  readonly mark: Mark;
}

export interface ScoredEntry extends Entry {
  readonly score: number;
}

/** A head, and then its arguments. */
export type Clause = readonly Entry[];

/** By place. Entries that differ only in their attributes are equal. */
export function compareEntries(a: Entry, b: Entry): number {
  const byName = (first = '', second = ''): number =>
    Number(first > second) - Number(first < second);
  return (
    a.start - b.start ||
    a.end - b.end ||
    byName(a.mark.link, b.mark.link) ||
    byName(a.mark.type, b.mark.type)
  );
}

/**
 * The answer for each of a note's passages. Spans widen to whole words. One that no passage holds is
 * left out, and so is a link between two passages.
 */
export function answersOf(
  { spans, relations }: Graph,
  passages: readonly Passage[],
  schema: Schema,
): Clause[][] {
  if (passages.length === 0) return [];
  const { note } = passages[0];
  const passageOf = new Int32Array(note.starts.length);
  passages.forEach(({ words }, i) => passageOf.fill(i, words.start, words.end));
  const placed = spans.map((span) => {
    const { start, end } = wordsIn(note, span);
    const isHeld = start < end && passageOf[start] === passageOf[end - 1];
    const entry = { start, end, mark: markOf(span, schema) };
    return { entry, passage: isHeld ? passageOf[start] : -1, own: [] as Entry[], isLinked: false };
  });
  for (const { from, to, label } of relations) {
    const [head, argument] = [placed[from], placed[to]];
    if (head.passage !== argument.passage) continue;
    head.own.push({ ...argument.entry, mark: { link: label, ...argument.entry.mark } });
    argument.isLinked = true;
  }
  const answers = passages.map((): Clause[] => []);
  for (const [i, { entry, passage, own, isLinked }] of placed.entries()) {
    const isHead = spans[i].trigger ?? (own.length > 0 || !isLinked);
    if (isHead && passage >= 0) answers[passage].push([entry, ...own.sort(compareEntries)]);
  }
  return answers.map((clauses) => clauses.sort(([a], [b]) => compareEntries(a, b)));
}

/** The schema leaves out attributes that are free text, which could quote a note. */
function markOf({ label: type, attributes = {} }: Mention, schema: Schema): Mark {
  const known = schema.attributes
    .filter((each) => each.type === type && Object.hasOwn(attributes, each.name))
    .map(({ name }) => [name, attributes[name]] as const);
  return known.length > 0 ? { type, attributes: Object.fromEntries(known) } : { type };
}

/** A span that was written several times is one span, as it was written most surely. */
export function foundIn(note: Note, entries: readonly ScoredEntry[]): Found {
  const spans: Found['spans'][number][] = [];
  const relations: Found['relations'][number][] = [];
  const places = new Map<string, number>();
  let from = 0;
  for (const { start, end, mark, score } of entries) {
    const { type: label, attributes, link } = mark;
    const key = `${start} ${end} ${label}`;
    const at = places.get(key) ?? spans.length;
    places.set(key, at);
    if (at === spans.length || score > spans[at].score) {
      const range = { start: note.starts[start], end: note.ends[end - 1] };
      spans[at] = { ...range, label, ...(attributes && { attributes }), score };
    }
    if (link === undefined) from = at;
    else relations.push({ from, to: at, label: link, score });
  }
  return { spans, relations };
}
