/** The first pass over a corpus: which notes repeat, which are held out, and which categories there are. */
import type { Document } from '../../data/document.ts';
import { nameKey } from '../../data/names.ts';
import { NotesError } from '../../errors.ts';
import { mix } from '../../random.ts';
import type { PretrainSettings } from './options.ts';
import type { Notes } from './types.ts';

const HELD_OUT = { least: 5, most: 64 };
const LEAST_NOTES = 2;
export const CATEGORIES = { least: 2, most: 1000 };
/** A `Set` holds at most 2²⁴ values. */
const SETS = 64;

/** What is kept of a note in place of its text. */
export interface Entry {
  /** Its place in the stream. */
  readonly position: number;
  readonly length: number;
  /** A hash of its patient, or else of its text. */
  readonly group: number;
  /** -1 if it has none. */
  readonly category: number;
}

export interface Survey {
  readonly train: readonly Entry[];
  readonly heldOut: readonly Entry[];
  readonly repeats: number;
  readonly categories: number;
  /** Of every note's text, patient and category. */
  readonly fingerprint: number;
}

export function streamOf(notes: Notes): AsyncIterable<Document> | Iterable<Document> {
  return typeof notes === 'function' ? notes() : notes;
}

/** @param pause Is awaited after each note. */
export async function surveyNotes(
  notes: Notes,
  { objective, categoryColumn, holdout }: PretrainSettings,
  pause: () => Promise<void>,
): Promise<Survey> {
  const seen = Array.from({ length: SETS }, () => new Set<number>());
  const categories = new Map<string, number>();
  const entries: Entry[] = [];
  let [position, fingerprint] = [-1, 0];
  for await (const note of streamOf(notes)) {
    position++;
    await pause();
    const { text, patient } = note;
    const [high, low] = hashText(text.toLowerCase().replace(/\s+/g, ' ').trim());
    const [set, key] = [seen[low % SETS], high * 2 ** 21 + (low >>> 11)];
    if (set.has(key)) continue;
    set.add(key);
    const name = objective === 'category' ? categoryOf(note, categoryColumn) : undefined;
    if (name && !categories.has(name)) categories.set(name, categories.size);
    if (categories.size > CATEGORIES.most) throw categoryError(categoryColumn, 'over 1,000 values');
    const category = categories.get(name ?? '') ?? -1;
    const group = (patient === undefined ? high : hashText(patient)[0]) >>> 2;
    entries.push({ position, length: text.length, group, category });
    for (const part of [hashText(text)[0], group, category]) fingerprint = mix(fingerprint ^ part);
  }
  if (objective === 'category' && categories.size < CATEGORIES.least) {
    throw categoryError(categoryColumn, categories.size === 0 ? 'no values' : 'only one value');
  }
  const edge = heldOutBelow(entries, holdout);
  const train = entries.filter(({ group }) => group >= edge);
  if (train.length < LEAST_NOTES) {
    throw new NotesError(
      (inFile) => `There are fewer than ${LEAST_NOTES} different notes${inFile}; add more.`,
    );
  }
  const heldOut = entries.filter(({ group }) => group < edge);
  const repeats = position + 1 - entries.length;
  return { train, heldOut, repeats, categories: categories.size, fingerprint };
}

/** Whole patients are held out, and the same ones whatever the seed, so that runs can be compared. */
function heldOutBelow(entries: readonly Entry[], share: number): number {
  const groups = Uint32Array.from(entries, ({ group }) => group).sort();
  const edge = groups[Math.min(HELD_OUT.most, Math.floor(share * groups.length))];
  return groups.indexOf(edge) < HELD_OUT.least ? 0 : edge;
}

/** Without a column, a note's label is its category. */
function categoryOf({ label, metadata = {} }: Document, column?: string): string | undefined {
  if (column === undefined) return label;
  const name = Object.hasOwn(metadata, column)
    ? column
    : Object.keys(metadata).find((own) => nameKey(own) === nameKey(column));
  return name === undefined ? undefined : metadata[name].trim();
}

function categoryError(column: string | undefined, problem: string): NotesError {
  const subject = column === undefined ? 'labels' : `column "${column}"`;
  return new NotesError(
    (inFile) =>
      `The notes${inFile} have ${problem} in their ${subject}; choose a category column with a few kinds of note.`,
  );
}

/** Two independent halves. */
function hashText(text: string): [number, number] {
  let [high, low] = [0x811c9dc5, text.length];
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    high = Math.imul(high ^ code, 0x01000193);
    high ^= high >>> 15;
    low = mix(low + code + 1);
  }
  return [mix(high), low];
}
