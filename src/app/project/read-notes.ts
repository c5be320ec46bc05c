/** Reads notes within the app's limits, and hands them over only once every one has been read. */
import type { Document, ReadOptions } from '../../data/document.ts';
import { MAX_UNPACKED_BYTES } from '../../data/limits.ts';
import type { DataSource, Needs, TablePreview } from '../../data/read.ts';
import { UserError } from '../../errors.ts';
import { MAX_DOCUMENTS, type Source } from '../../store/records.ts';
import { heedStop } from '../worker/jobs.ts';
import type { JobMonitor } from '../worker/protocol.ts';

const NEEDS: Needs = {
  dates: true,
  everything: true,
  placed: true,
  whereToChoose: 'under “Change columns”',
  maxDocuments: MAX_DOCUMENTS,
};

/** They are most of this worker's script, and the first screen does without them. */
const readers = (): Promise<typeof import('../../data/read.ts')> => import('../../data/read.ts');

function tooLarge({ name }: DataSource): UserError {
  return new UserError(
    `${name} has more than the 1 GB that the app can hold; use a sample of it, or the command line.`,
  );
}

/** The first look at any source, so a file that is plainly too large is refused unread. */
export async function previewNotes(source: DataSource): Promise<TablePreview | undefined> {
  if ('blob' in source && source.blob.size > MAX_UNPACKED_BYTES) throw tooLarge(source);
  return (await readers()).previewTable(source, NEEDS);
}

export async function readNotes(
  source: DataSource,
  options: ReadOptions,
  { onProgress, signal }: JobMonitor,
): Promise<{ source: Source; documents: Document[] }> {
  const data = await (await readers()).openData(source, options, NEEDS);
  const documents: Document[] = [];
  let characters = 0;
  for await (const document of data.documents()) {
    signal.throwIfAborted();
    documents.push(document);
    characters += document.text.length;
    if (characters > MAX_UNPACKED_BYTES) throw tooLarge(source);
    onProgress({ stage: 'importing', count: documents.length });
  }

  onProgress({ stage: 'saving' });
  const { format, columns, warnings, skipped } = data;
  await heedStop(signal);
  return {
    documents,
    source: {
      ...{ name: source.name, demo: false, format, columns, warnings },
      documents: documents.length,
      skipped: skipped.length,
      skippedRows: skipped.slice(0, MAX_DOCUMENTS),
    },
  };
}
