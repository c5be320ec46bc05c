/** The table of concepts across notes, for one state of the index and one way of grouping. */
import { CodePoints } from '../../../data/annotations/offsets.ts';
import { foldPhrase } from '../../../lexicon/fold.ts';
import { STATUSES, type Status } from '../mention.ts';
import { PAGE_ROWS } from '../protocol.ts';
import type { ConceptRow, Grouping, MentionRow, Page, Query } from '../protocol.ts';
import type { MentionIndex } from './mention-index.ts';

interface Group extends ConceptRow {
  name: string;
  notes: number;
  readonly mentions: Record<Status, number>;
  /** The last note that was counted. */
  counted: number;
  /** All that a search looks in, in lower case. */
  readonly words: Set<string>;
}

/** Code points on each side of a mention. */
const AROUND = 60;
const AFFIRMED = [STATUSES.indexOf('present'), STATUSES.indexOf('historical')];
const alphabet = new Intl.Collator('en', { numeric: true });

function pageOf<T, Row>(all: readonly T[], from: number, toRow: (each: T) => Row): Page<Row> {
  const last = Math.max(Math.min(from, all.length - 1), 0);
  const first = last - (last % PAGE_ROWS);
  return { total: all.length, first, rows: all.slice(first, first + PAGE_ROWS).map(toRow) };
}

export class ConceptTable {
  private readonly revision: number;
  private readonly groups: Group[];
  /** By form. */
  private readonly groupOf: Group[];

  constructor(
    private readonly index: MentionIndex,
    private readonly grouping: Grouping,
  ) {
    this.revision = index.revision;
    const groups = new Map<string, Group>();
    this.groupOf = index.forms.map(({ text, label, code, term }) => {
      // By code, a mention that has none is grouped by its phrase.
      const byCode = grouping === 'code' && code;
      const key = JSON.stringify([label, code, byCode ? '' : foldPhrase(text)]);
      const group = groups.get(key) ?? {
        ...{ key, label, code, name: text, notes: 0, counted: -1, words: new Set() },
        mentions: Object.fromEntries(STATUSES.map((each) => [each, 0])) as Record<Status, number>,
      };
      if (byCode && term) group.name = term;
      for (const each of [text, code, term]) if (each) group.words.add(each.toLowerCase());
      groups.set(key, group);
      return group;
    });
    index.forEach((position, form, status) => {
      const group = this.groupOf[form];
      group.mentions[STATUSES[status]]++;
      if (group.counted === position || !AFFIRMED.includes(status)) return;
      group.counted = position;
      group.notes++;
    });
    // The index remembers the forms of mentions that have since been removed.
    this.groups = [...groups.values()].filter(({ mentions }) =>
      Object.values(mentions).some(Boolean),
    );
  }

  describes(index: MentionIndex, grouping: Grouping): boolean {
    return index === this.index && index.revision === this.revision && grouping === this.grouping;
  }

  labels(): string[] {
    return [...new Set(this.groups.map(({ label }) => label))].sort();
  }

  rows({ search, label, order, reversed }: Query, first: number): Page<ConceptRow> {
    const wanted = search.trim().toLowerCase();
    const size = (row: Group): number =>
      order === 'name' ? 0 : order === 'notes' ? row.notes : row.mentions[order];
    const found = this.groups
      .filter((row) => !label || row.label === label)
      .filter(({ words }) => !wanted || [...words].some((each) => each.includes(wanted)))
      .sort((a, b) => size(b) - size(a) || alphabet.compare(a.name, b.name));
    if (reversed) found.reverse();
    return pageOf(found, first, ({ key, name, code, label, notes, mentions }) => {
      return { key, name, code, label, notes, mentions };
    });
  }

  mentions(key: string, status: Status | undefined, first: number): Page<MentionRow> {
    const group = this.groups.find((each) => each.key === key);
    const found: [position: number, at: number][] = [];
    this.index.forEach((position, form, own, at) => {
      const fits = this.groupOf[form] === group && (!status || STATUSES[own] === status);
      if (fits) found.push([position, at]);
    });
    return pageOf(found, first, ([position, at]) => {
      const { note, start, end, status } = this.index.mention(position, at);
      const points = new CodePoints(note.text);
      const [from, to] = [Math.max(start - AROUND, 0), Math.min(end + AROUND, points.length)];
      const [before, after] = [points.slice(from, start), points.slice(end, to)];
      const words = [
        from > 0 ? before.replace(/^\S*\s/, '… ') : before,
        points.slice(start, end),
        to < points.length ? after.replace(/\s\S*$/, ' …') : after,
      ] as const;
      return { position, id: note.id, start, end, words, status: STATUSES[status] };
    });
  }
}
