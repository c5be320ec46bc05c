/** Reads a licence holder's own MRCONSO.RRF and MRSTY.RRF, a line at a time. */
import { count } from '../count.ts';
import { readLines } from '../data/lines.ts';
import { isBlank, type DataFile } from '../data/table.ts';
import { UserError } from '../errors.ts';
import { toConcept, type Reading } from './terms.ts';
import type { Concept } from './types.ts';

export const MRCONSO_START = /^\s*C[L\d]\d+\|[A-Z]{3}\|[PS]\|/;
export const MRSTY_START = /^\s*C[L\d]\d+\|T\d{3}\|/;

/** The columns that are read, and how many there are. */
const CONSO = {
  cui: 0,
  language: 1,
  status: 2,
  form: 4,
  preferred: 6,
  term: 14,
  suppress: 16,
  width: 18,
};
const STY = { cui: 0, type: 1, name: 3, width: 4 };

/** English terms that are not suppressed, of the concepts whose semantic type has a category. */
export async function* readUmls(
  names: readonly DataFile[],
  types: readonly DataFile[],
  reading: Reading,
): AsyncGenerator<Concept> {
  const labels = new Map<string, string>();
  const categories = new Map<string, string | undefined>();
  for await (const cells of readRows(types, STY.width, reading)) {
    const [cui, type] = [cells[STY.cui], cells[STY.type]];
    if (!categories.has(type)) {
      categories.set(type, reading.categoryOf(type) ?? reading.categoryOf(cells[STY.name]));
    }
    const label = categories.get(type);
    if (label !== undefined && !labels.has(cui)) labels.set(cui, label);
  }

  let [cui, terms, untyped] = ['', [] as string[], 0];
  function* close(): Generator<Concept> {
    const label = labels.get(cui);
    if (label === undefined && terms.length > 0) untyped++;
    const concept = label === undefined ? undefined : toConcept(cui, reading.label ?? label, terms);
    if (concept) yield concept;
  }
  // A release keeps each concept's rows together. Rows that are apart give entries with one code.
  for await (const cells of readRows(names, CONSO.width, reading)) {
    if (cells[CONSO.cui] !== cui) {
      yield* close();
      [cui, terms] = [cells[CONSO.cui], []];
    }
    if (cells[CONSO.language] !== 'ENG' || /[OEY]/.test(cells[CONSO.suppress])) continue;
    const isName =
      cells[CONSO.status] === 'P' && cells[CONSO.form] === 'PF' && cells[CONSO.preferred] === 'Y';
    if (isName) terms.unshift(cells[CONSO.term]);
    else terms.push(cells[CONSO.term]);
  }
  yield* close();
  if (untyped > 0) {
    reading.report.warn(
      `Left out ${count(untyped, 'UMLS concept')} whose semantic type has no category.`,
    );
  }
}

async function* readRows(
  files: readonly DataFile[],
  width: number,
  { report }: Reading,
): AsyncGenerator<string[]> {
  for (const file of files) {
    for await (const [number, line] of readLines(file, report.warn)) {
      if (isBlank(line)) continue;
      const cells = line.split('|');
      if (cells.length < width) {
        throw new UserError(
          `Line ${number} of ${file.name} has too few fields, so the file may be cut off; copy it again from your UMLS release.`,
        );
      }
      yield cells;
    }
  }
}
