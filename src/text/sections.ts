/** The layout of the lists that users edit: `[headings]`, an entry to a line, and `#` comments. */
import { UserError } from '../errors.ts';
import { LINE_BREAK } from './lines.ts';

export interface Entry {
  /** Without its brackets. Empty above the first heading. */
  readonly heading: string;
  readonly text: string;
  /** An error that names the file and the entry's line. `problem` follows "Line 7 of FILE". */
  fault(problem: string): UserError;
}

const FORMAT = 'format 1';

export function* readSections(text: string, name: string): Generator<Entry> {
  let heading = '';
  for (const [index, written] of text.split(LINE_BREAK).entries()) {
    const line = written.replace(/(^|\s)#(\s.*|$)|^#.*/, '').trim();
    const fault = (problem: string): UserError =>
      new UserError(`Line ${index + 1} of ${name} ${problem}.`);
    const opened = /^\[(\P{L}*\p{L}.*)\]$/u.exec(line);
    if (opened) heading = opened[1].trim();
    else if (heading === '' && /^format \d+$/.test(line)) {
      if (line !== FORMAT)
        throw fault('names a format that this version cannot read; update Bedside');
    } else if (line !== '') yield { heading, text: line, fault };
  }
}
