/** The summary and the lists of a project's notes, so that the page never reads them all. */
import { countAnnotations, type AnnotationCounts } from '../../data/annotations/types.ts';
import { labelsOf } from '../../data/document.ts';
import { copyKey, disagree, summarise, type Summary } from '../../data/summary.ts';
import { collapseSpaces } from '../../data/words.ts';
import { sum } from '../../numbers.ts';
import { LIST_PAGE, MAX_DOCUMENTS } from '../../store/records.ts';
import type { DataSummary, ListName, ListRow, Origin, Source } from '../../store/records.ts';
import type { Note } from './open-project.ts';

const COMMONEST_LABELS = 20;
const OPENING = /\S.{0,119}/su;

export function opening(text: string): string {
  return collapseSpaces(OPENING.exec(text)?.[0] ?? '');
}

export function rowOf(note: Note): ListRow {
  return {
    name: opening(note.id),
    text: opening(note.text),
    label: opening(labelsOf(note)?.join(', ') ?? ''),
    position: note.position,
  };
}

function countAllAnnotations(notes: readonly Note[]): AnnotationCounts {
  const total = countAnnotations({});
  const kinds = Object.keys(total) as (keyof AnnotationCounts)[];
  for (const note of notes) {
    const counts = countAnnotations(note);
    for (const kind of kinds) total[kind] += counts[kind];
  }
  return total;
}

/** The positions of the notes that share each repeated text. */
function findCopies(notes: readonly Note[]): number[][] {
  const byText = new Map<string, number[]>();
  for (const note of notes) {
    const key = copyKey(note);
    if (!byText.get(key)?.push(note.position)) byText.set(key, [note.position]);
  }
  return [...byText.values()].filter((positions) => positions.length > 1);
}

/** The last file read stands for them all, but for their names and warnings. */
export function originOf(sources: readonly Source[]): Origin {
  const { name = 'this project', format = '', columns = {} } = sources.at(-1) ?? {};
  return {
    name: sources.length > 1 ? `${sources.length} files` : name,
    demo: sources.length > 0 && sources.every(({ demo }) => demo),
    format,
    columns,
    warnings: [...new Set(sources.toReversed().flatMap(({ warnings }) => warnings))],
  };
}

/** What depends on the texts is worked out once, and what depends on the markings at each call. */
export class Catalogue {
  private readonly texts: Summary;
  private readonly copies: number[][];
  private readonly skipped: ListRow[];

  /** @param notes may change their markings afterwards, but not their number */
  constructor(
    private readonly notes: readonly Note[],
    private readonly sources: readonly Source[],
  ) {
    this.texts = summarise(notes);
    this.copies = findCopies(notes);
    this.skipped = sources
      .flatMap(({ name, skippedRows }) =>
        skippedRows.map(({ place, reason }) => ({
          name: sources.length > 1 ? `${name}, ${place}` : place,
          text: reason,
        })),
      )
      .slice(0, MAX_DOCUMENTS);
  }

  describes(notes: readonly Note[]): boolean {
    return notes === this.notes && notes.length === this.texts.documents;
  }

  summary(): Omit<DataSummary, 'task' | 'training'> {
    const { documents, patients, words, duplicates } = this.texts;
    const counts = new Map<string, number>();
    const test = { notes: 0, labelled: 0 };
    let unlabelled = 0;
    for (const note of this.notes) {
      const labels = labelsOf(note);
      for (const label of labels ?? []) counts.set(label, (counts.get(label) ?? 0) + 1);
      if (!labels) unlabelled++;
      if (note.test) test.notes++;
      if (note.test && labels) test.labelled++;
    }
    const conflicts = this.conflicts();
    return {
      ...originOf(this.sources),
      ...{ documents, patients, words, duplicates, unlabelled, test },
      labels: counts.size,
      commonestLabels: [...counts]
        .map(([label, count]) => ({ label, count }))
        .sort((a, b) => b.count - a.count)
        .slice(0, COMMONEST_LABELS),
      conflicts: conflicts.length,
      annotations: countAllAnnotations(this.notes),
      skipped: sum(this.sources, ({ skipped }) => skipped),
      lists: {
        all: documents,
        duplicates: duplicates + this.copies.length,
        conflicts: conflicts.flat().length,
        skipped: this.skipped.length,
      },
    };
  }

  rows(list: ListName, start: number): ListRow[] {
    const page = <T>(items: readonly T[]): T[] => items.slice(start, start + LIST_PAGE);
    if (list === 'skipped') return page(this.skipped);
    const notes =
      list === 'all'
        ? page(this.notes)
        : page((list === 'duplicates' ? this.copies : this.conflicts()).flat()).map(
            (position) => this.notes[position],
          );
    return notes.map(rowOf);
  }

  private conflicts(): number[][] {
    return this.copies.filter((positions) => disagree(positions.map((at) => this.notes[at])));
  }
}
