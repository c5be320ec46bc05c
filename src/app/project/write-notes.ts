/** Writes the stored notes as one file, for the page to hand to the browser. */
import type { Document } from '../../data/document.ts';
import {
  writeDocuments,
  writeTable,
  type DocumentFormat,
  type TableFormat,
} from '../../data/write.ts';
import { pacer } from '../worker/jobs.ts';
import type { JobMonitor, Written } from '../worker/protocol.ts';

export async function writeNotes<Note>(
  notes: readonly Note[],
  format: DocumentFormat,
  monitor: JobMonitor,
  toDocument: (note: Note) => Document,
): Promise<Written> {
  async function* read(): AsyncGenerator<Document> {
    const pace = pacer(monitor);
    for (const [index, note] of notes.entries()) {
      await pace({ stage: 'exporting', fraction: index / notes.length });
      yield toDocument(note);
    }
  }
  const warnings = new Set<string>();
  const pieces: BlobPart[] = [];
  for await (const piece of writeDocuments(read, format, (warning) => warnings.add(warning))) {
    pieces.push(piece as BlobPart);
  }
  return { blob: new Blob(pieces), warnings: [...warnings] };
}

export async function tableBlob(
  rows: Iterable<Record<string, unknown>> | AsyncIterable<Record<string, unknown>>,
  format: TableFormat,
): Promise<Blob> {
  // Without the mark, Excel reads UTF-8 as the computer's own encoding.
  const pieces: BlobPart[] = format === 'csv' ? ['\ufeff'] : [];
  for await (const piece of writeTable(rows, format)) pieces.push(piece as BlobPart);
  return new Blob(pieces);
}
