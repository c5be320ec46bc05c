import type { Document } from '../data/document.ts';
import { putCatalogue, type Catalogue } from './catalogue.ts';
import { database, write } from './database.ts';
import type { DataSummary, ListName, ListRow } from './records.ts';

/** One record a document is slow to write, and showing one note means reading its whole page. */
const PAGE = { documents: 200, characters: 200_000 };

export async function replaceDocuments(
  catalogue: Catalogue,
  documents: readonly Document[],
): Promise<void> {
  await write(`the notes in ${catalogue.summary.name}`, (transaction) => {
    const pages = transaction.objectStore('documents');
    const requests: Promise<unknown>[] = [pages.clear()];
    let [start, characters] = [0, 0];
    for (let end = 1; end <= documents.length; end++) {
      characters += documents[end - 1].text.length;
      const full = end - start === PAGE.documents || characters >= PAGE.characters;
      if (!full && end < documents.length) continue;
      requests.push(pages.put(documents.slice(start, end), start));
      [start, characters] = [end, 0];
    }
    return [...requests, ...putCatalogue(transaction, catalogue)];
  });
}

export async function readDocument(position: number): Promise<Document | undefined> {
  const { store } = (await database()).transaction('documents');
  const page = await store.openKeyCursor(IDBKeyRange.upperBound(position), 'prev');
  return page ? (await store.get(page.key))?.[position - page.key] : undefined;
}

/** @param start a multiple of `LIST_PAGE` */
export async function readListPage(list: ListName, start: number): Promise<ListRow[]> {
  return (await (await database()).get('lists', [list, start])) ?? [];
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
