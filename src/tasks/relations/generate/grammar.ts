/**
 * What may be written next. Words are chosen by their place in the note, so each has its offsets even
 * where a phrase occurs twice. Heads come in the note's order, and so do each one's arguments: nothing
 * is written twice, and every answer ends. Whatever is chosen, there is a choice after it.
 */
import type { Range } from '../../../data/annotations/types.ts';
import { softToken } from '../../../model/sequence.ts';
import type { Schema } from '../schema.ts';
import { compareEntries, type Clause, type Entry, type Mark } from './answer.ts';
import type { Pattern } from './pattern.ts';

/** The index of one of the note's words or, below zero, the soft token of a mark. */
export type Choice = number;

/** Opens an answer, and ends it. The pattern's marks come after it. */
export const BOUNDARY: Choice = softToken(0);

/** An answer so far. */
export interface Draft {
  /** Those of the passage. */
  readonly words: Range;
  readonly head?: Entry;
  /** The head's latest argument. */
  readonly argument?: Entry;
  /** How many arguments the head has, and how many heads start where it does. */
  readonly counts: { readonly arguments: number; readonly heads: number };
  /** The words copied since the last mark. */
  readonly span?: Range;
}

export interface Step {
  readonly draft: Draft;
  readonly chosen: Choice;
}

export function emptyDraft(words: Range): Draft {
  return { words, counts: { arguments: 0, heads: 0 } };
}

export class Grammar {
  /** By their JSON. */
  private readonly choiceOf: ReadonlyMap<string, Choice>;
  private readonly heads: readonly Choice[];
  /** By the type of the head. */
  private readonly arguments = new Map<string, Choice[]>();

  constructor(
    private readonly pattern: Pick<Pattern, 'marks' | 'most'>,
    { links }: Pick<Schema, 'links'>,
  ) {
    this.choiceOf = new Map(
      pattern.marks.map((mark, i) => [JSON.stringify(mark), softToken(i + 1)]),
    );
    const all = [...this.choiceOf.values()];
    this.heads = all.filter((choice) => this.markOf(choice).link === undefined);
    for (const { label, from, to } of links) {
      const own = all.filter((choice) => {
        const { link, type } = this.markOf(choice);
        return link === label && type === to;
      });
      this.arguments.set(from, [...(this.arguments.get(from) ?? []), ...own]);
    }
  }

  markOf(choice: Choice): Mark {
    return this.pattern.marks[softToken(choice) - 1];
  }

  choices(draft: Draft): Choice[] {
    const { words, head, argument, span } = draft;
    const roles = this.rolesOf(draft);
    const marks = [...this.heads, ...roles];
    const fits = (range: Range) => (choice: Choice) =>
      this.allows(draft, { ...range, mark: this.markOf(choice) });
    /** Whether a span that has these words can still get a mark. */
    const leadsOn = ({ start, end }: Range): boolean => {
      const last = Math.min(words.end, start + this.pattern.most.words);
      for (let own = end; own <= last; own++)
        if (marks.some(fits({ start, end: own }))) return true;
      return false;
    };
    if (span) {
      const closing = marks.filter(fits(span));
      return leadsOn({ ...span, end: span.end + 1 }) ? [span.end, ...closing] : closing;
    }
    const earliest = roles.length > 0 ? (argument ?? words).start : Infinity;
    const starts: Choice[] = [];
    for (let start = Math.min((head ?? words).start, earliest); start < words.end; start++) {
      if (leadsOn({ start, end: start + 1 })) starts.push(start);
    }
    return [...starts, BOUNDARY];
  }

  /** @param choice Any but `BOUNDARY`. */
  after(draft: Draft, choice: Choice): Draft {
    const { words, head, counts, span } = draft;
    if (choice >= 0) return { ...draft, span: { start: span?.start ?? choice, end: choice + 1 } };
    if (!span) throw new RangeError('A mark must follow some words.');
    const entry = { ...span, mark: this.markOf(choice) };
    if (entry.mark.link !== undefined) {
      return {
        words,
        head,
        argument: entry,
        counts: { ...counts, arguments: counts.arguments + 1 },
      };
    }
    const heads = head?.start === entry.start ? counts.heads + 1 : 1;
    return { words, head: entry, counts: { arguments: 0, heads } };
  }

  /** The choices that write an answer. Spans that widened to the same words are written once. */
  spell(words: Range, answer: readonly Clause[]): Step[] {
    const steps: Step[] = [];
    let draft = emptyDraft(words);
    const take = (chosen: Choice): void => {
      steps.push({ draft, chosen });
      draft = this.after(draft, chosen);
    };
    for (const entry of answer.flat()) {
      const mark = this.choiceOf.get(JSON.stringify(entry.mark));
      if (mark === undefined || !this.allows(draft, entry)) continue;
      for (let word = entry.start; word < entry.end; word++) take(word);
      take(mark);
    }
    return [...steps, { draft, chosen: BOUNDARY }];
  }

  private rolesOf({ head }: Draft): readonly Choice[] {
    return (head && this.arguments.get(head.mark.type)) ?? [];
  }

  /** Whether an entry is in its turn. */
  private allows({ head, argument, counts }: Draft, entry: Entry): boolean {
    const { most } = this.pattern;
    const { link, type } = entry.mark;
    if (!head) return link === undefined;
    if (link === undefined) {
      const hasRoom = entry.start > head.start || counts.heads < most.heads;
      return hasRoom && compareEntries(entry, head) > 0;
    }
    const isHead = entry.start === head.start && entry.end === head.end && type === head.mark.type;
    const isLater = !argument || compareEntries(entry, argument) > 0;
    return counts.arguments < most.arguments && isLater && !isHead;
  }
}
