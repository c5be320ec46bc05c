/** The summary and the lists, worked out once on import so that the page never reads every note. */
import { countAnnotations, type AnnotationCounts } from '../data/annotations/types.ts';
import type { Document } from '../data/document.ts';
import type { SkippedRow } from '../data/read.ts';
import { summarise } from '../data/summary.ts';
import { collapseSpaces } from '../data/words.ts';
import type { Change } from './database.ts';
import type { DataSummary, ListName, ListRow, Origin } from './records.ts';

/** Also the length of the longest list, since browsers limit how tall an element may be. */
export const MAX_DOCUMENTS = 100_000;

/** Rows to a record. */
export const LIST_PAGE = 200;

const COMMONEST_LABELS = 20;
const OPENING = /\S.{0,119}/su;

export interface Catalogue {
  readonly summary: DataSummary;
  readonly lists: Record<ListName, ListRow[]>;
}

function opening(text: string): string {
  return collapseSpaces(OPENING.exec(text)?.[0] ?? '');
}

function countAllAnnotations(documents: readonly Document[]): AnnotationCounts {
  const total = countAnnotations({});
  const kinds = Object.keys(total) as (keyof AnnotationCounts)[];
  for (const document of documents) {
    const counts = countAnnotations(document);
    for (const kind of kinds) total[kind] += counts[kind];
  }
  return total;
}

/** The positions of the documents that share each repeated text. */
function findCopies(documents: readonly Document[]): number[][] {
  const byText = new Map<string, number[]>();
  documents.forEach((document, position) => {
    const text = document.text.trim();
    if (!byText.get(text)?.push(position)) byText.set(text, [position]);
  });
  return [...byText.values()].filter((positions) => positions.length > 1);
}

export function catalogue(
  origin: Origin,
  documents: readonly Document[],
  skipped: readonly SkippedRow[],
): Catalogue {
  // A file may repeat an id, so conflicts are traced by position.
  const { labels, conflicts, ...counts } = summarise(
    documents.map((document, position) => ({ ...document, id: String(position) })),
  );
  const all = documents.map(({ id, text, label }, position) => ({
    name: opening(id),
    text: opening(text),
    label: label && opening(label),
    position,
  }));
  const lists = {
    all,
    duplicates: findCopies(documents).flatMap((copies) => copies.map((position) => all[position])),
    conflicts: conflicts.flatMap(({ ids }) => ids.map((position) => all[Number(position)])),
    skipped: skipped
      .slice(0, MAX_DOCUMENTS)
      .map(({ place, reason }) => ({ name: place, text: reason })),
  };
  const summary = {
    ...origin,
    ...counts,
    labels: labels.length,
    commonestLabels: labels.slice(0, COMMONEST_LABELS),
    conflicts: conflicts.length,
    annotations: countAllAnnotations(documents),
    skipped: skipped.length,
    lists: {
      all: all.length,
      duplicates: lists.duplicates.length,
      conflicts: lists.conflicts.length,
      skipped: lists.skipped.length,
    },
  };
  return { summary, lists };
}

export function putCatalogue(
  transaction: Change,
  { summary, lists }: Catalogue,
): Promise<unknown>[] {
  const pages = transaction.objectStore('lists');
  const requests: Promise<unknown>[] = [pages.clear()];
  for (const [list, rows] of Object.entries(lists) as [ListName, ListRow[]][]) {
    for (let start = 0; start < rows.length; start += LIST_PAGE) {
      requests.push(pages.put(rows.slice(start, start + LIST_PAGE), [list, start]));
    }
  }
  return [...requests, transaction.objectStore('data').put(summary, 'summary')];
}
