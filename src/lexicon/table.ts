/** Reads a lexicon from any table that `src/data` can open, or from a plain list of terms. */
import { openSource } from '../data/formats/open.ts';
import { parseList } from '../data/label-lists.ts';
import { readLines } from '../data/lines.ts';
import { nameKey, nameWords } from '../data/names.ts';
import {
  isBlank,
  placeOf,
  sampleRows,
  type DataFile,
  type Row,
  type Table,
} from '../data/table.ts';
import { collapseSpaces, listNames, meanWords } from '../data/words.ts';
import { UserError } from '../errors.ts';
import { guessLabel, toConcept, type Reading } from './terms.ts';
import { CATEGORIES, type Concept } from './types.ts';

/** Patterns over a column's name, the more telling first. */
const COLUMNS = {
  term: [
    /^((preferred|common|generic|concept|display|canonical) ?)?(term|name)s?$|^preferred label$/,
    /^(str|string|phrase|keyword|pattern|text|mention|entity|concept|word|display|title)s?$/,
    /^(?!(semantic|type|category|class|group) ).* (term|name)$/,
    /^((long|short) )?(description|desc)$|^(drug|medication|medicine|disease|diagnosis|symptom|problem|condition|treatment|test|procedure)s?$/,
  ],
  code: [
    /^(code|cui|id|concept ?(id|code))$/,
    /(^| )(code|id|cui|identifier)$|^(rxcui|sctid|icd ?\d*|snomed( ?ct)?|loinc( num)?|mesh)$/,
  ],
  label: [
    /^(label|category|semantic ?types?|sty|tui)$/,
    /(^| )(type|class|group|kind|category|tag)$/,
  ],
};
const SYNONYMS =
  /(^| )(synonym|alias|aliase|abbreviation|acronym|variant|(brand|trade|other|alternative|alt) (name|term|label))s?( \d+)?$/;
const MOST_MEAN_WORDS = 25;
const OBSOLETE = /^(is )?(obsolete|deprecated|retired)$/;
/** For the header finder, which knows only the columns of notes. */
const EXPECTED =
  'term,terms,name,common name,preferred term,preferred label,phrase,keyword,concept,synonym,synonyms,code,cui,drug,medication,disease,symptom'.split(
    ',',
  );

/** Text with a term to a line, and no columns. */
export function isPlainList(name: string, head: string): boolean {
  if (/^\s*[[{]/.test(head)) return false;
  const lines = head.split(/[\r\n]+/, 50).filter((line) => !isBlank(line) && !line.startsWith('#'));
  if (/\.[ct]sv$/i.test(name)) return !lines.some((line) => /[,;\t|]/.test(line));
  const names = (lines[0] ?? '').split(/[,;\t|]/);
  if (names.length > 1 && findColumn(names, COLUMNS.term) >= 0) return false;
  // A term may hold a comma, and bars part its synonyms.
  return lines.filter((line) => /[,;\t]/.test(line)).length <= lines.length / 2;
}

export async function* readList(file: DataFile, reading: Reading): AsyncGenerator<Concept> {
  let label = reading.label;
  let first = true;
  for await (const [, line] of readLines(file, reading.report.warn)) {
    if (isBlank(line) || line.startsWith('#')) continue;
    const term = line.trim().replace(/^"(.*)"$/, '$1');
    const isHeader = first && findColumn([term], COLUMNS.term) === 0;
    first = false;
    label ??= guessLabel(file.name, isHeader ? [term] : [], reading.report);
    const concept = isHeader ? undefined : toConcept('', label, term.split('|'));
    if (concept) yield concept;
  }
}

export async function* readTable(file: DataFile, reading: Reading): AsyncGenerator<Concept> {
  const { report, categoryOf } = reading;
  const table = await openTable(file, reading);
  const { header } = table;
  const named = findColumn(header, COLUMNS.term);
  // Ontology tools call a concept's name its label.
  const term = named < 0 ? findColumn(header, [/^label$/]) : named;
  if (term < 0) {
    throw new UserError(
      `${file.name} has no column of terms among ${listNames(header)}; put "term" over the terms.`,
    );
  }
  const others = header.map((name, at) => (at === term ? '' : name));
  const [code, type] = [findColumn(others, COLUMNS.code), findColumn(others, COLUMNS.label)];
  const obsolete = findColumn(others, [OBSOLETE]);
  const sample = await sampleRows(table.rows);
  if (meanWords(sample.map(({ cells }) => cells[term] ?? '')) > MOST_MEAN_WORDS) {
    throw new UserError(`${file.name} seems to hold notes, not terms; choose a list of terms.`);
  }
  const synonyms = others.flatMap((name, at) =>
    SYNONYMS.test(nameWords(name)) ? [{ at, separator: findSeparator(sample, at) }] : [],
  );

  const spellings = new Map<string, string>();
  let guessed: string | undefined;
  const labelOf = (cell: string): string => {
    if (isBlank(cell))
      return (guessed ??= guessLabel(file.name, [header[term], header[code] ?? ''], report));
    const key = nameKey(cell.normalize('NFKC'));
    if (!spellings.has(key)) {
      const known = CATEGORIES.find((own) => key === own || key === `${own}s`);
      const category = [cell, ...cell.split(/[|;]/)].map(categoryOf).find(Boolean);
      spellings.set(key, category ?? known ?? collapseSpaces(cell));
    }
    return spellings.get(key) as string;
  };

  // A concept may have a row for each of its terms.
  let open: Concept | undefined;
  for await (const row of table.rows(report.warn)) {
    const cell = (at: number): string => row.cells[at] ?? '';
    if (/^(true|yes|y|1)$/i.test(cell(obsolete).trim())) continue;
    const terms = [
      ...splitCell(cell(term), /\|/),
      ...synonyms.flatMap(({ at, separator }) => splitCell(cell(at), separator)),
    ];
    const concept = row.problem
      ? undefined
      : toConcept(cell(code), reading.label ?? labelOf(cell(type)), terms);
    if (!concept) report.skip(`${file.name}, ${placeOf(row)}`, row.problem ?? 'it has no term');
    else if (open?.code === concept.code && open.label === concept.label) {
      for (const each of concept.terms) open.terms.push(each);
    } else {
      if (open) yield open;
      open = concept;
    }
  }
  if (open) yield open;
}

async function openTable(file: DataFile, { report }: Reading): Promise<Table> {
  const notLexicon = `${file.name} is not a lexicon; choose an OBO file, UMLS files, or a table with "term" over its terms.`;
  const opened = await openSource(file, {
    hints: EXPECTED,
    report,
    where: () => 'by moving it first',
  }).catch((cause: unknown) => {
    // That message tells how to lay out notes.
    const isHeadless = cause instanceof UserError && cause.message.includes('row of column names');
    if (!isHeadless) throw cause;
    throw new UserError(
      `${file.name} does not seem to have a row of column names; add one, with "term" over the terms and "code" over any codes.`,
    );
  });
  if ('documents' in opened || opened.given) throw new UserError(notLexicon);
  return (await opened.complete?.()) ?? opened;
}

function findColumn(header: readonly string[], patterns: readonly RegExp[]): number {
  const names = header.map(nameWords);
  const places = patterns.map((pattern) =>
    names.findIndex((name) => pattern.test(name) && !SYNONYMS.test(name)),
  );
  return places.find((at) => at >= 0) ?? -1;
}

/** Commas part synonyms only in a column with no better separator, since terms hold them too. */
function findSeparator(sample: readonly Row[], at: number): RegExp {
  const isUsed = (pattern: RegExp): boolean =>
    sample.some(({ cells }) => pattern.test(cells[at] ?? ''));
  return [/\|/, /;/, /[\r\n]/].find(isUsed) ?? /[|;]|,(?!\d)/;
}

function splitCell(cell: string, separator: RegExp): string[] {
  if (/^\s*(NA|N\/A|NULL|NaN|None|\\N)\s*$/.test(cell)) return [];
  return parseList(cell) ?? cell.split(separator);
}
