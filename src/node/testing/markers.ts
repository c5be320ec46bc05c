/** Searches for the markers of `planted.ts`, however they were written. */
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { gunzipSync, unzipSync } from 'fflate';
import { MARK, NUMBER } from '../../tasks/testing/planted.ts';

/** The second form is a piece of a word, as the baselines list them. */
const PLAIN = new RegExp(`${MARK}[a-z]*|[~ ]${MARK.slice(0, 4)}"|${NUMBER}`, 'gi');

const ENCODED = [
  Buffer.from(MARK).toString('hex'),
  // Base64 writes it in three ways, and the outer characters depend on its neighbours.
  ...[0, 1, 2].map((shift) => btoa(' '.repeat(shift) + MARK).slice(2 * shift, 8 + shift)),
];

/** Each kind of marker once. Archives are opened, and their files' names searched too. */
export function markersIn(content: string | Uint8Array): string[] {
  const bytes = Buffer.from(content);
  // Without its zeros, UTF-16 reads as ASCII.
  const text = bytes.toString('latin1').replaceAll('\0', '');
  const inner = text.startsWith('PK\x03\x04')
    ? Object.values(unzipSync(bytes))
    : text.startsWith('\x1f\x8b\x08')
      ? [gunzipSync(bytes)]
      : [];
  const found = [
    ...(text.match(PLAIN) ?? []).map((marker) => marker.toLowerCase()),
    ...ENCODED.filter((form) => text.includes(form)),
    ...inner.flatMap(markersIn),
  ];
  return [...new Set(found)].sort();
}

/** By path from the folder, for the files whose names or contents have any. */
export function markersUnder(folder: string): Record<string, string[]> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  const found = files.map((file): [string, string[]] => {
    const path = relative(folder, file).replaceAll('\\', '/');
    return [path, [...markersIn(path), ...markersIn(readFileSync(file))]];
  });
  return Object.fromEntries(found.filter(([, markers]) => markers.length > 0));
}
