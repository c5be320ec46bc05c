import type { Columns, Document } from './document.ts';
import type { DataSet, SkippedRow } from './read.ts';

/** A file of notes in memory, with all that the reader had to say of it. */
export interface WholeData {
  readonly documents: Document[];
  readonly columns: Columns;
  readonly skipped: readonly SkippedRow[];
  readonly warnings: readonly string[];
}

export async function readWhole(data: DataSet): Promise<WholeData> {
  const documents: Document[] = [];
  for await (const document of data.documents()) documents.push(document);
  return { documents, columns: data.columns, skipped: data.skipped, warnings: data.warnings };
}
