/** Writes the stored notes as one file, for the page to hand to the browser. */
import type { Document } from '../../data/document.ts';
import {
  writeDocuments,
  writeTable,
  type DocumentFormat,
  type TableFormat,
} from '../../data/write.ts';
import { heedStop } from '../worker/jobs.ts';
import type { JobMonitor, Written } from '../worker/protocol.ts';

const DOCUMENTS_BETWEEN_PAUSES = 2000;

export async function writeNotes(
  documents: readonly Document[],
  format: DocumentFormat,
  { onProgress, signal }: JobMonitor,
): Promise<Written> {
  async function* read(): AsyncGenerator<Document> {
    for (const [index, document] of documents.entries()) {
      onProgress({ stage: 'exporting', fraction: index / documents.length });
      if (index % DOCUMENTS_BETWEEN_PAUSES === 0) await heedStop(signal);
      yield document;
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
  rows: Iterable<Record<string, unknown>>,
  format: TableFormat,
): Promise<Blob> {
  // Without the mark, Excel reads UTF-8 as the computer's own encoding.
  const pieces: BlobPart[] = format === 'csv' ? ['\ufeff'] : [];
  for await (const piece of writeTable(rows, format)) pieces.push(piece as BlobPart);
  return new Blob(pieces);
}
