import type { Columns } from '../document.ts';
import { openData, type Needs } from '../read.ts';

export async function collect<T>(items: AsyncIterable<T>) {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

export async function* stream<T>(items: Iterable<T>) {
  yield* items;
}

export function fileOf(content: string | Uint8Array, name = 'notes.csv') {
  return { name, blob: new Blob([content as BlobPart]) };
}

export async function readAll(content: string | Uint8Array, columns?: Columns, needs?: Needs) {
  const data = await openData(fileOf(content), columns, needs);
  return { ...data, documents: await collect(data.documents()) };
}

/** The error for a file that must be refused. */
export async function refusal(...args: Parameters<typeof readAll>) {
  const error = await readAll(...args).then(
    () => new Error('The file was accepted.'),
    (thrown) => thrown,
  );
  if (error.name !== 'UserError') throw error;
  return error;
}
