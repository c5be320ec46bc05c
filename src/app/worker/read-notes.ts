/** Reads a file of notes, describes it, and checks that it can be trained on. */
import type { Columns, Document } from '../../data/document.ts';
import { openData, type DataSet } from '../../data/read.ts';
import { countWords } from '../../data/words.ts';
import { UserError } from '../../errors.ts';
import type { DataSummary } from '../../store/records.ts';
import type { JobMonitor } from './protocol.ts';

const MAX_DOCUMENTS = 100_000;

const PREVIEW_DOCUMENTS = 5;
const PREVIEW_OPENING = /^(.{300}).+/su;

function countLabels(documents: readonly Document[]): DataSummary['labels'] {
  const counts = new Map<string, number>();
  for (const { label } of documents) {
    if (label !== undefined) counts.set(label, (counts.get(label) ?? 0) + 1);
  }
  return Array.from(counts, ([label, count]) => ({ label, count })).sort(
    (a, b) => b.count - a.count || a.label.localeCompare(b.label),
  );
}

function groupSkipped(skipped: DataSet['skipped']): DataSummary['skipped'] {
  const groups = new Map<string, number[]>();
  for (const { row, reason } of skipped) {
    const rows = groups.get(reason) ?? [];
    rows.push(row);
    groups.set(reason, rows);
  }
  return Array.from(groups, ([reason, rows]) => ({ reason, rows }));
}

function opening(document: Document): Document {
  return { ...document, text: document.text.replace(PREVIEW_OPENING, '$1…') };
}

export async function readNotes(
  file: File,
  columns: Columns,
  { onProgress, signal }: JobMonitor,
): Promise<{ summary: Omit<DataSummary, 'demo'>; documents: Document[] }> {
  const data = await openData({ name: file.name, blob: file }, columns, { label: true });
  const documents: Document[] = [];
  const lengths: number[] = [];
  for await (const document of data.documents()) {
    signal.throwIfAborted();
    if (documents.push(document) > MAX_DOCUMENTS) {
      const limit = MAX_DOCUMENTS.toLocaleString('en');
      throw new UserError(
        `${file.name} has more than the ${limit} notes that the app can hold; use a sample of it, or the command line.`,
      );
    }
    lengths.push(countWords(document.text));
    onProgress({ stage: 'importing', count: documents.length });
  }

  const labels = countLabels(documents);
  if (labels.length < 2) {
    const found = labels.length === 0 ? 'no labelled notes' : 'only one label';
    throw new UserError(`${file.name} has ${found}; a model needs notes with at least two labels.`);
  }
  lengths.sort((a, b) => a - b);
  const summary = {
    name: file.name,
    columns: data.columns,
    documents: documents.length,
    unlabelled: documents.length - labels.reduce((sum, { count }) => sum + count, 0),
    labels,
    words: {
      least: lengths[0],
      median: lengths[lengths.length >> 1],
      most: lengths[lengths.length - 1],
    },
    skipped: groupSkipped(data.skipped),
    warnings: data.warnings,
    preview: documents.slice(0, PREVIEW_DOCUMENTS).map(opening),
  };
  return { summary, documents };
}
