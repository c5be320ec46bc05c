import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';

export function fixture(name: string) {
  return readFileSync(new URL(`../../src/data/fixtures/${name}`, import.meta.url));
}

export function zipOf(files: Record<string, string | Uint8Array>) {
  const entries = Object.entries(files).map(([name, content]) => [
    name,
    typeof content === 'string' ? strToU8(content) : content,
  ]);
  return Buffer.from(zipSync(Object.fromEntries(entries)));
}

/** The emoji makes code points and UTF-16 units differ, and one span lies within another. */
export const BRAT = zipOf({
  'visit.txt': '😀 Aspirin eased the left knee pain.\nNo fever since.',
  'visit.ann': [
    'T1\tDrug 2 9\tAspirin',
    'T2\tProblem 20 34\tleft knee pain',
    'T3\tSite 20 29\tleft knee',
    'R1\tTreats Arg1:T1 Arg2:T2',
  ].join('\n'),
});
