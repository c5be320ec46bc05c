/** What brat and i2b2 share: a `.txt` file for each note, with its annotations in files beside it. */
import { UserError } from '../../errors.ts';
import { readBytes, readText } from '../decode.ts';
import type { Document } from '../document.ts';
import { MAX_ROW_LENGTH } from '../limits.ts';
import { readLines } from '../lines.ts';
import { isBlank, type DataFile } from '../table.ts';
import { assemble, hasText, tooLong, type Draft } from './draft.ts';
import type { Report } from './types.ts';

export interface Line {
  /** As in "a.ann, line 7". */
  place: string;
  line: string;
}

export interface Standoff {
  format: string;
  /** The first is the one that tells the format. */
  extensions: string[];
  /** Matches the start of an annotation file. */
  signature: RegExp;
  parse(lines: Line[], text: string, report: Report): Draft;
}

/** The first byte of each. A false alarm only adds a way of counting to try. */
const BYTE_ORDER_MARKS = [0xef, 0xfe, 0xff];

export function extensionOf({ name }: DataFile): string {
  return /\.[^./]*$/.exec(name)?.[0].toLowerCase() ?? '';
}

export function stemOf(file: DataFile): string {
  return file.name.slice(0, file.name.length - extensionOf(file).length);
}

export function lacksText(name: string, { format }: Standoff): UserError {
  return new UserError(
    `${name} holds ${format} annotations without the .txt files that they mark; choose the folder or zip that has both.`,
  );
}

export async function* readStandoff(
  standoff: Standoff,
  files: readonly DataFile[],
  report: Report,
): AsyncGenerator<Document> {
  for (const [file, companions] of pairUp(standoff, files, report)) {
    const text = await readNote(file, report);
    if (!hasText(text, file.name, report)) continue;
    const id = stemOf(file);
    if (companions.length === 0) {
      report.warn(`${file.name} has no ${standoff.extensions[0]} file, so it is unannotated.`);
      yield { id, text };
      continue;
    }
    const lines: Line[] = [];
    for (const companion of companions) {
      for await (const [number, line] of readLines(companion, report.warn)) {
        if (!isBlank(line)) lines.push({ place: `${companion.name}, line ${number}`, line });
      }
    }
    const [first] = await readBytes(file.blob, 0, 1);
    const note = { text, place: companions[0].name, marked: BYTE_ORDER_MARKS.includes(first) };
    yield { id, text, ...assemble(note, standoff.parse(lines, text, report), report) };
  }
}

async function readNote(file: DataFile, report: Report): Promise<string> {
  let text = '';
  for await (const block of readText(file, report.warn)) {
    text += block;
    if (text.length > MAX_ROW_LENGTH) throw tooLong(file.name);
  }
  return text;
}

/** A note is beside its annotations, else in a sister folder as in i2b2, else anywhere if alone. */
const NEARNESS = [/^/, /(?<![^/])[^/]*\/(?=[^/]*$)/, /^.*\//];

function pairUp(
  { extensions }: Standoff,
  files: readonly DataFile[],
  report: Report,
): Map<DataFile, DataFile[]> {
  const notes = new Map<DataFile, DataFile[]>();
  const near = new Map<string, DataFile[]>();
  const keysOf = (file: DataFile): string[] =>
    NEARNESS.map((far, rank) => `${rank}${stemOf(file).normalize().replace(far, '')}`);
  for (const file of files.filter((each) => extensionOf(each) === '.txt')) {
    notes.set(file, []);
    for (const key of keysOf(file)) if (!near.get(key)?.push(file)) near.set(key, [file]);
  }
  for (const extension of extensions) {
    for (const file of files.filter((each) => extensionOf(each) === extension)) {
      const found =
        keysOf(file)
          .map((key) => near.get(key))
          .find(Boolean) ?? [];
      const companions = found.length === 1 ? notes.get(found[0]) : undefined;
      if (!companions) {
        report.skip(
          file.name,
          `${found.length > 1 ? 'more than one' : 'no'} .txt file has its name`,
        );
      } else if (companions.some((other) => extensionOf(other) === extension)) {
        report.skip(file.name, `its note already has a ${extension} file`);
      } else companions.push(file);
    }
  }
  const known = ['.txt', '.conf', ...extensions];
  for (const file of files.filter((each) => !known.includes(extensionOf(each)))) {
    report.skip(file.name, 'it is neither a .txt note nor its annotations');
  }
  return notes;
}
