import { createReadStream } from 'node:fs';
import { parseJson } from '../json.ts';

/**
 * Each line of JSON in a file that Bedside wrote, or undefined for one that is cut off. `readline`
 * will not do, since it also splits at U+2028, which JSON leaves as it is.
 */
export async function* readOwnLines(path: string): AsyncGenerator<unknown, undefined> {
  let pending = '';
  for await (const text of createReadStream(path, 'utf8')) {
    const lines = (text as string).split('\n');
    lines[0] = pending + lines[0];
    pending = lines.pop() ?? '';
    for (const line of lines) yield parseJson(line);
  }
  if (pending) yield parseJson(pending);
}
