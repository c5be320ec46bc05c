/** Reading a file of notes on a command's behalf, with nothing skipped in silence. */
import type { Document } from '../../data/document.ts';
import type { DataSet } from '../../data/read.ts';
import { readWhole } from '../../data/read-whole.ts';
import { describeSkipped } from '../../data/skipped.ts';
import { say } from './terminal.ts';

export async function readAll(data: DataSet): Promise<Document[]> {
  const { documents } = await readWhole(data);
  sayWarnings(data);
  return documents;
}

export function sayWarnings({ warnings, skipped }: Pick<DataSet, 'warnings' | 'skipped'>): void {
  [...warnings, ...describeSkipped(skipped)].forEach(say);
}
