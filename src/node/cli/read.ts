/** Reading a file of notes on a command's behalf, with nothing skipped in silence. */
import { count } from '../../count.ts';
import type { Document } from '../../data/document.ts';
import type { DataSet } from '../../data/read.ts';
import { say } from './terminal.ts';

const ROWS_NAMED = 5;

export async function readAll(data: DataSet): Promise<Document[]> {
  const documents: Document[] = [];
  for await (const document of data.documents()) documents.push(document);
  sayWarnings(data);
  return documents;
}

export function sayWarnings({ warnings, skipped }: DataSet): void {
  warnings.forEach(say);
  for (const reason of new Set(skipped.map((skip) => skip.reason))) {
    const rows = skipped.filter((skip) => skip.reason === reason).map((skip) => skip.row);
    const named = rows.slice(0, ROWS_NAMED).join(', ') + (rows.length > ROWS_NAMED ? ', …' : '');
    say(`Skipped ${count(rows.length, 'row')} (row ${named}: ${reason}).`);
  }
}
