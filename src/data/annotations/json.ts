import { openJson } from '../formats/json.ts';
import type { Fields } from '../formats/records.ts';
import type { DataFile } from '../table.ts';
import type { Context } from './format.ts';

export function isJson(head: string): boolean {
  return /^\s*(\[\s*)?\{\s*"/.test(head);
}

export async function* readRecords(
  file: DataFile,
  { report }: Context,
): AsyncGenerator<{ record: Fields; place: string }> {
  const { source } = await openJson(file);
  for await (const { record, place } of source(report.warn)) {
    yield { record, place: `${file.name}, ${place}` };
  }
}
