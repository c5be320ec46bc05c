/** What the Concepts screen asks of the project worker, and what it shows of the answers. */
import type { Range } from '../../data/annotations/types.ts';
import type { SpanScores } from '../../train/span-scores.ts';
import type { Move, Shown } from '../desk/desk.svelte.ts';
import type { Flag, Mention, Status } from './mention.ts';

/** These change the note on screen. A range stands for the span that holds it. */
export type Edit =
  | { type: 'mark'; range: Range; label: string }
  | { type: 'unmark'; range: Range }
  | { type: 'flag'; range: Range; flag: Flag }
  | { type: 'check' }
  | { type: 'uncheck' };

/** `everywhere` makes what holds for these words here hold for the phrase. */
export type Action = Move | Edit | { type: 'everywhere'; range: Range };

export interface Progress {
  readonly notes: number;
  /** Checked notes, on each side. */
  readonly training: number;
  readonly test: number;
  /** The size of the test set. */
  readonly testNotes: number;
  /** How many unchecked notes would join a run, and whether they do. */
  readonly joinable: number;
  readonly joining: boolean;
}

export interface View extends Shown {
  /** Undefined once every note is checked or skipped. */
  readonly note?: Omit<NonNullable<Shown['note']>, 'spans'> & {
    readonly spans: readonly Mention[];
    readonly test: boolean;
    readonly checked: boolean;
    /** The chosen model has yet to read it, so it has no marks. */
    readonly unread: boolean;
  };
  /** The types, in the order of their number keys. */
  readonly labels: readonly string[];
  readonly progress: Progress;
}

/** What a model is to read: one note by its position, the checked test notes, or the unchecked. */
export type Wanted = number | 'test' | 'unchecked';

/** A run as the marker of the notes. */
export interface Model {
  readonly run: string;
  /** The types that it finds. Unless it is alone, the lexicon's marks of those join its own. */
  readonly labels: readonly string[];
  readonly alone: boolean;
}

export interface Comparison {
  readonly notes: number;
  readonly lexicon: SpanScores['strict'];
  readonly alone?: SpanScores['strict'];
  readonly joined?: SpanScores['strict'];
}

export type Grouping = 'code' | 'phrase';
export type Order = 'name' | 'notes' | Status;

export interface Query {
  readonly grouping: Grouping;
  readonly search: string;
  /** Empty for any. */
  readonly label: string;
  readonly order: Order;
  readonly reversed: boolean;
}

export interface ConceptRow {
  /** Names it within its grouping. */
  readonly key: string;
  readonly name: string;
  readonly code?: string;
  readonly label: string;
  /** Those in which it is affirmed. */
  readonly notes: number;
  readonly mentions: Readonly<Record<Status, number>>;
}

export const PAGE_ROWS = 50;

export interface Page<Row> {
  readonly total: number;
  readonly first: number;
  readonly rows: readonly Row[];
}

/** How many notes the table counts, of those in the project. */
interface Coverage {
  readonly read: number;
  readonly notes: number;
}

export interface ConceptPage extends Page<ConceptRow>, Coverage {
  readonly labels: readonly string[];
}

export interface MentionRow extends Range {
  readonly position: number;
  readonly id: string;
  /** The words before it, its own, and those after. */
  readonly words: readonly [string, string, string];
  readonly status: Status;
}

export type DownloadFormat = 'csv' | 'xlsx' | 'jsonl' | 'brat';
