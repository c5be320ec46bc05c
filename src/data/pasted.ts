import type { DataFile } from './table.ts';

/** By this name alone the reader knows that a text may be several notes. */
export const PASTED = 'Pasted text';

/** Text from the clipboard, to be opened like any file: a table, or notes. */
export function pastedData(text: string): DataFile & { blob: Blob } {
  return { name: PASTED, blob: new Blob([text]) };
}
