/** Search and filters. */
import { labelsOf, type Document } from '../data/document.ts';
import { collapseSpaces } from '../data/words.ts';
import { isDone, type Mode, type QueuedNote } from './queue.ts';

export const STATES = ['unlabelled', 'labelled', 'skipped', 'disagreeing'] as const;

export interface Filter {
  /** A phrase in a note, its id or its patient. */
  readonly text?: string;
  readonly state?: (typeof STATES)[number];
  /** A class, or a type of span. */
  readonly name?: string;
  readonly cell?: readonly [column: string, value: string];
  /** The notes that were chosen on the map. */
  readonly positions?: readonly number[];
}

export interface Column {
  readonly name: string;
  readonly values: readonly string[];
}

const MAX_COLUMNS = 20;
/** A column with more is free text, or names each note. */
const MAX_VALUES = 50;
const SNIPPET = 120;

export function isFiltered({ text = '', state, name, cell, positions }: Filter): boolean {
  return text.trim() !== '' || (state ?? name ?? cell ?? positions) !== undefined;
}

export function namesIn(note: Document, mode: Mode): readonly string[] {
  return (mode === 'spans' ? note.spans?.map(({ label }) => label) : labelsOf(note)) ?? [];
}

/** Ignores case, spacing and how an accent is encoded. */
export function patternOf(text = '', flags = ''): RegExp | undefined {
  const phrase = collapseSpaces(text);
  if (phrase === '') return undefined;
  const forms = new Set([phrase.normalize('NFC'), phrase.normalize('NFD')]);
  const escaped = [...forms].map((form) => form.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return new RegExp(escaped.join('|').replaceAll(' ', '\\s+'), `iu${flags}`);
}

export function matcher(
  { text, state, name, cell, positions }: Filter,
  mode: Mode,
  sets: Record<'skipped' | 'disagreeing', { has(position: number): boolean } | undefined>,
): (note: QueuedNote) => boolean {
  const pattern = patternOf(text);
  const chosen = positions && new Set(positions);
  const inState = (note: QueuedNote): boolean => {
    const done = isDone(note, mode);
    if (state === 'labelled' || state === 'unlabelled') return done === (state === 'labelled');
    if (state === 'skipped' && done) return false;
    return !state || (sets[state]?.has(note.position) ?? false);
  };
  return (note) =>
    (!chosen || chosen.has(note.position)) &&
    inState(note) &&
    (name === undefined || namesIn(note, mode).includes(name)) &&
    (!cell || note.metadata?.[cell[0]] === cell[1]) &&
    (!pattern || [note.id, note.patient ?? '', note.text].some((each) => pattern.test(each)));
}

/** From the word of the first match, or else from the opening. */
export function snippetOf(text: string, pattern?: RegExp): string {
  const opening = text.search(/\S|$/);
  const at = Math.max(pattern ? text.search(pattern) : 0, opening);
  const lead = /\S*$/.exec(text.slice(Math.max(at - SNIPPET / 4, 0), at))?.[0] ?? '';
  const words = collapseSpaces(lead + text.slice(at, at + SNIPPET));
  return at - lead.length > opening ? `…${words}` : words;
}

export function columnsOf(notes: readonly Document[]): Column[] {
  const columns = new Map<string, Set<string>>();
  for (const { metadata = {} } of notes) {
    for (const [name, value] of Object.entries(metadata)) {
      const values = columns.get(name) ?? new Set();
      if (values.size <= MAX_VALUES) columns.set(name, values.add(value));
    }
  }
  return [...columns]
    .filter(([, { size }]) => size <= MAX_VALUES)
    .slice(0, MAX_COLUMNS)
    .map(([name, values]) => ({ name, values: [...values].sort() }));
}
