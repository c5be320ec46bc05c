import type { DataFile } from './table.ts';

/** Text from the clipboard, to be opened like any file. */
export function pastedData(text: string): DataFile {
  return { name: 'Pasted text', blob: new Blob([text]) };
}
