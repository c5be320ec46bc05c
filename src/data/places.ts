/** A note's place in its file, which can stand for it where its id might name a patient. */
import type { Document } from './document.ts';

/** For a source that is no table. A table's reader counts its own rows, skipped ones included. */
export async function* withRows(documents: AsyncIterable<Document>): AsyncGenerator<Document> {
  let position = 0;
  for await (const document of documents) yield { ...document, row: String(++position) };
}

/** Puts each note's `row` in place of its id, and of its questions' ids. */
export async function* namedByRow(documents: AsyncIterable<Document>): AsyncGenerator<Document> {
  for await (const { row: id = '', ...document } of documents) {
    const questions = document.questions?.map((own, i) => ({ ...own, id: `${id}.q${i + 1}` }));
    yield { ...document, id, ...(questions && { questions }) };
  }
}
