import { readFileSync } from 'node:fs';
import type { ReadOptions } from '../document.ts';
import { openData, type DataSource, type Needs } from '../read.ts';
import { writeDocuments } from '../write.ts';

export async function collect<T>(items: AsyncIterable<T>) {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

export async function* stream<T>(items: Iterable<T>) {
  yield* items;
}

export function fixture(name: string) {
  return readFileSync(new URL(`../fixtures/${name}`, import.meta.url));
}

export function fileOf(content: string | Uint8Array, name = 'notes.csv') {
  return { name, blob: new Blob([content as BlobPart]) };
}

export function folderOf(files: Record<string, string | Uint8Array>) {
  return {
    name: 'notes',
    files: Object.entries(files).map(([name, content]) => fileOf(content, name)),
  };
}

export async function written(...args: Parameters<typeof writeDocuments>) {
  const blob = new Blob((await collect(writeDocuments(...args))) as BlobPart[]);
  return new Uint8Array(await blob.arrayBuffer());
}

export async function readAll(
  content: string | Uint8Array | DataSource,
  options?: ReadOptions,
  needs?: Needs,
) {
  const source = typeof content === 'object' && 'name' in content ? content : fileOf(content);
  const data = await openData(source, options, needs);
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
