/** The project that a tab has open. Its notes are held in memory, and changed only once stored. */
import { count } from '../../count.ts';
import { labelsOf, type Document } from '../../data/document.ts';
import { UserError } from '../../errors.ts';
import { pagesOf } from '../../store/pages.ts';
import { MAX_DOCUMENTS } from '../../store/records.ts';
import type { Marking, ProjectInfo, Source, StoredNote } from '../../store/records.ts';
import type { Put, Shelf, ShelfChange } from '../../store/shelf.ts';
import { withTestSet } from '../../store/test-set.ts';
import { marked, markingOf } from './marking.ts';
import { fillLabels, spelledAs, withoutKnown } from './merge.ts';

export type { Marking };

export interface Note extends StoredNote {
  /** Its key, since a file may repeat an id. */
  readonly position: number;
  /** By the user, in the app. */
  readonly edited: boolean;
}

function placed(notes: readonly StoredNote[], first: number): Note[] {
  return notes.map((note, i) => ({ ...note, position: first + i, edited: false }));
}

export function putNotes(notes: readonly StoredNote[], first: number): Put[] {
  return [...pagesOf(notes, first)].map(([key, value]) => ({ kind: 'documents', key, value }));
}

function checkRoom(notes: number): void {
  if (notes <= MAX_DOCUMENTS) return;
  throw new UserError(
    `A project holds up to ${MAX_DOCUMENTS.toLocaleString('en')} notes; start a new project for these.`,
  );
}

export class OpenProject {
  /** Since it was opened. One that only brings labels leaves the number of notes as it was. */
  filesAdded = 0;
  private loaded?: Promise<Note[]>;
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    public info: ProjectInfo,
    readonly shelf: Shelf,
  ) {}

  /** By position, with the user's changes. A changed note is a new object in the same array. */
  notes(): Promise<readonly Note[]> {
    return this.load();
  }

  /** Replaces each note's marking, in one write with any other changes. */
  mark(
    changes: readonly { position: number; marking: Marking }[],
    also?: readonly ShelfChange[],
  ): Promise<void> {
    return this.change((notes) => this.store(notes, [], changes, also));
  }

  /**
   * Appends training notes, and resolves to their positions. A text that the project has already
   * is that note, which takes the new marking if there is one.
   * @param keyOf what tells notes apart, if not their text alone
   */
  add(
    documents: readonly Document[],
    keyOf = ({ text }: Document): string => text,
  ): Promise<number[]> {
    return this.change(async (notes) => {
      const positionOf = new Map(notes.map((note) => [keyOf(note), note.position]));
      const added: StoredNote[] = [];
      const positions = documents.map((document) => {
        const position =
          positionOf.get(keyOf(document)) ??
          notes.length + added.push({ ...document, test: false }) - 1;
        positionOf.set(keyOf(document), position);
        return position;
      });
      const changes = documents
        .map((document, i) => ({ position: positions[i], marking: markingOf(document) }))
        .filter(({ marking }) => Object.keys(marking).length > 0);
      await this.store(notes, added, changes);
      return positions;
    });
  }

  /** Appends a file's notes, of which some join the test set. */
  addSource(source: Source, read: readonly Document[]): Promise<void> {
    return this.change(async (notes) => {
      const classes = (await this.shelf.get('labelling', 'record'))?.scheme.classes ?? [];
      const names = [...classes, ...notes.flatMap((note) => labelsOf(note) ?? [])];
      const had = spelledAs(names, [...notes, ...(await this.asRead())]);
      // With no id column, each file numbers its rows from 1.
      const { text, id } = source.columns;
      const prefix = notes.length > 0 && text && !id ? `${source.name}:` : '';
      const news = withoutKnown(spelledAs(names, read), had);
      if (news.length === 0) {
        throw new UserError(
          `This project already has every note in ${source.name}, so none was added.`,
        );
      }
      const { filled, others } = fillLabels(news, notes);
      const key = (await this.shelf.all('sources')).length;
      const documents = others.map(({ row, ...document }) => ({
        ...document,
        id: prefix + document.id,
        ...(row && { row: key === 0 ? row : `${row} of file ${key + 1}` }),
      }));
      const known = read.length - news.length;
      const warnings = [
        known > 0 &&
          `Left out ${count(known, 'note')} of ${source.name} that this project already had.`,
        filled.length > 0 &&
          `${source.name} gave labels to ${count(filled.length, 'note')} that had none.`,
        ...source.warnings,
      ].filter((warning) => warning !== false);
      const value = { ...source, warnings, documents: documents.length };
      await this.store(notes, withTestSet(documents, notes), filled, [
        { kind: 'sources', key, value },
      ]);
      this.filesAdded++;
    });
  }

  /** Puts other notes in place of these. Markings and findings would then name the wrong ones. */
  replace(records: readonly Put[]): Promise<void> {
    return this.change(async () => {
      await this.shelf.write([{ kind: 'documents' }, ...records], 'these notes');
      this.loaded = undefined;
    });
  }

  /** Changes take turns, since each builds on what the last one left. It must not call `mark`. */
  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.last.then(work);
    this.last = result.catch(() => {});
    return result;
  }

  private change<T>(work: (notes: Note[]) => Promise<T>): Promise<T> {
    return this.inTurn(async () => work(await this.load()));
  }

  private async store(
    notes: Note[],
    added: readonly StoredNote[],
    changes: readonly { position: number; marking: Marking }[],
    also: readonly ShelfChange[] = [],
  ): Promise<void> {
    const total = notes.length + added.length;
    checkRoom(total);
    const markings = changes.map(({ position, marking }) => {
      if (!(position >= 0 && position < total)) throw new RangeError(`No note is at ${position}.`);
      return { kind: 'markings', key: position, value: markingOf(marking) } as const;
    });
    await this.shelf.write(
      [...putNotes(added, notes.length), ...markings, ...also],
      added.length > 0 ? 'these notes' : 'this label',
    );
    for (const note of placed(added, notes.length)) notes.push(note);
    for (const { key, value } of markings) notes[key] = marked(notes[key], value);
  }

  private async asRead(): Promise<StoredNote[]> {
    return (await this.shelf.all('documents')).flatMap(([, page]) => page);
  }

  private load(): Promise<Note[]> {
    return (this.loaded ??= (async () => {
      // Markings first: another tab may append meanwhile, but none can then lack its note.
      const markings = await this.shelf.all('markings');
      const notes = placed(await this.asRead(), 0);
      for (const [position, marking] of markings)
        notes[position] = marked(notes[position], marking);
      return notes;
    })());
  }
}
