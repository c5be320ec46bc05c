/** What the Label screen asks of the project worker, and what it shows of the answer. */
import type { Range } from '../../data/annotations/types.ts';
import type { Filter } from '../../labelling/filter.ts';
import type { Tally } from '../../labelling/progress.ts';
import type { Mode, QueuedNote } from '../../labelling/queue.ts';
import type { Scheme } from '../../labelling/scheme.ts';
import type { Move, Shown } from '../desk/desk.svelte.ts';
import type { GraphEdit } from '../relations/editor/edits.ts';

/** These change the note on screen. */
export type Edit =
  | { type: 'choose'; name: string }
  | { type: 'mark'; name: string; range: Range }
  /** `span` is an index, for where several have the same words. */
  | { type: 'unmark'; range: Range; span?: number }
  | { type: 'graph'; edit: GraphEdit }
  | { type: 'accept' | 'none' | 'clear' };

/** These change the names, in every note. */
export type Revision =
  | { type: 'add' | 'delete'; name: string }
  | { type: 'rename' | 'merge'; name: string; to: string }
  | { type: 'several'; several: boolean };

export type Action =
  | { type: 'edit'; edit: Edit }
  | { type: 'revise'; revision: Revision }
  | Move
  | { type: 'page'; first: number }
  | { type: 'filter'; filter: Filter }
  | { type: 'mode'; mode: Mode };

interface Row {
  readonly position: number;
  readonly id: string;
  readonly text: string;
  readonly labels?: string;
}

export const PAGE_ROWS = 50;

export interface Found {
  readonly total: number;
  /** The index of the first of `rows`. */
  readonly first: number;
  readonly rows: readonly Row[];
  /** Unlabelled test notes that match. */
  readonly withheld: number;
  /** The model has yet to check the labels. */
  readonly pending: boolean;
}

export interface View extends Shown {
  readonly mode: Mode;
  readonly scheme: Scheme;
  readonly filter: Filter;
  readonly tally: Tally;
  /** Undefined at the end of the queue, or of a list. */
  readonly note?: QueuedNote;
  /** For a labelled note, the model's differing answer. */
  readonly suggestion?: readonly string[];
  /** Undefined without a filter. */
  readonly found?: Found;
}
