import type { Document } from '../data/document.ts';
import { database, write } from './database.ts';
import type { DataSummary } from './records.ts';

/** Documents to a record. One each is slow to write, and one for all exhausts memory. */
const PAGE = 200;

export async function replaceDocuments(
  summary: DataSummary,
  documents: readonly Document[],
): Promise<void> {
  await write(`the notes in ${summary.name}`, (transaction) => {
    const pages = transaction.objectStore('documents');
    const requests: Promise<unknown>[] = [pages.clear()];
    for (let start = 0; start < documents.length; start += PAGE) {
      requests.push(pages.put(documents.slice(start, start + PAGE), start));
    }
    return [...requests, transaction.objectStore('data').put(summary, 'summary')];
  });
}

export async function readDataSummary(): Promise<DataSummary | undefined> {
  return (await database()).get('data', 'summary');
}

/** In one transaction, so that the two agree even if another tab is replacing them. */
export async function readData(): Promise<{ summary?: DataSummary; documents: Document[] }> {
  const transaction = (await database()).transaction(['data', 'documents']);
  const [summary, pages] = await Promise.all([
    transaction.objectStore('data').get('summary'),
    transaction.objectStore('documents').getAll(),
  ]);
  return { summary, documents: pages.flat() };
}
