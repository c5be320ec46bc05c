/** Tells each lexicon file's format by its content, and streams its concepts. */
import { count } from '../count.ts';
import { readBytes, readHead, wholeText } from '../data/decode.ts';
import { newReport } from '../data/read.ts';
import { describeSkipped } from '../data/skipped.ts';
import { isBlank, type DataFile, type Warn } from '../data/table.ts';
import { listNames } from '../data/words.ts';
import { UserError } from '../errors.ts';
import { foldWord } from './fold.ts';
import { Lexicon } from './lexicon.ts';
import { OBO_START, readObo } from './obo.ts';
import { hasTwoSenses, isEveryday } from './ordinary.ts';
import { DEFAULT_SEMANTIC_TYPES, parseSemanticTypes } from './semantic-types.ts';
import { readSnapshot, SNAPSHOT_START } from './snapshot.ts';
import { starterConcepts } from './starter.ts';
import { isPlainList, readList, readTable } from './table.ts';
import type { Reading } from './terms.ts';
import type { Concept } from './types.ts';
import { MRCONSO_START, MRSTY_START, readUmls } from './umls.ts';

export interface LexiconFile extends DataFile {
  /** For every concept in it, whatever the file says. */
  label?: string;
}

export interface LexiconOptions {
  /** The text of a map from semantic types to categories. */
  semanticTypes?: string;
  warn?: Warn;
}

type Format = 'obo' | 'names' | 'types' | 'list' | 'table' | 'snapshot';

/** A larger file is a general vocabulary. In a smaller one, an everyday word was put there on purpose. */
const GENERAL_BYTES = 200_000;
const LARGEST_SETTINGS = 1_000_000;

async function formatOf(file: DataFile): Promise<Format> {
  const start = String.fromCharCode(...(await readBytes(file.blob, 0, 4)));
  // Workbooks, Parquet and archives, which the table readers open or refuse.
  if (/^(PK\W|PAR1|%PDF|\xd0\xcf|.\x8b)/.test(start)) return 'table';
  const head = await readHead(file);
  if (isBlank(head)) throw new UserError(`${file.name} is empty; choose a file that holds terms.`);
  if (/^\s*<(\?xml|rdf|!doctype|html)/i.test(head)) {
    throw new UserError(`${file.name} is XML or a web page; download the lexicon as OBO or CSV.`);
  }
  if (head.startsWith(SNAPSHOT_START)) return 'snapshot';
  if (MRCONSO_START.test(head)) return 'names';
  if (MRSTY_START.test(head)) return 'types';
  if (OBO_START.test(head)) return 'obo';
  return isPlainList(file.name, head) && !head.includes('\0') ? 'list' : 'table';
}

interface Group<File> {
  readonly files: File[];
  readonly formats: Format[];
}

async function sortFiles<File extends DataFile>(files: readonly File[]): Promise<Group<File>[]> {
  const groups: Group<File>[] = [];
  const umls: Group<File> = { files: [], formats: [] };
  for (const file of files) {
    const format = await formatOf(file);
    const group =
      format === 'names' || format === 'types' ? umls : ({ files: [], formats: [] } as Group<File>);
    group.formats.push(format);
    if (group.files.push(file) === 1) groups.push(group);
  }
  return groups;
}

/** The files of each lexicon, in the order given. All UMLS files make one. */
export async function groupLexiconFiles<File extends DataFile>(
  files: readonly File[],
): Promise<File[][]> {
  return (await sortFiles(files)).map((group) => group.files);
}

function readGroup({ files, formats }: Group<DataFile>, reading: Reading): AsyncIterable<Concept> {
  const [[file], [format]] = [files, formats];
  if (format === 'snapshot') return readSnapshot(file, reading);
  if (format === 'obo') return readObo(file, reading);
  if (format === 'list') return readList(file, reading);
  if (format === 'table') return readTable(file, reading);
  const [names, types] = ['names', 'types'].map((own) =>
    files.filter((_, i) => formats[i] === own),
  );
  if (names.length > 0 && types.length > 0) return readUmls(names, types, reading);
  const [holds, lacking] = names.length > 0 ? ['terms', 'MRSTY'] : ['semantic types', 'MRCONSO'];
  throw new UserError(
    `${file.name} holds only the ${holds} of UMLS; give ${lacking}.RRF together with it.`,
  );
}

export async function* readLexicons(
  files: readonly LexiconFile[],
  { semanticTypes = DEFAULT_SEMANTIC_TYPES, warn = () => {} }: LexiconOptions = {},
): AsyncGenerator<Concept> {
  const categoryOf = parseSemanticTypes(semanticTypes, 'the semantic types');
  for (const group of await sortFiles(files)) {
    const [{ name, label }] = group.files;
    const report = newReport();
    const isGeneral = group.files.some(({ blob }) => blob.size > GENERAL_BYTES);
    const isTidy = group.formats[0] === 'snapshot';
    const everyday = new Set<string>();
    let concepts = 0;
    for await (const concept of readGroup(group, { report, categoryOf, label })) {
      concepts++;
      const terms = concept.terms.filter((term) => {
        const isLeftOut = !isTidy && (isGeneral || term !== concept.name) && isEverydayWord(term);
        if (isLeftOut) everyday.add(term.toLowerCase());
        return !isLeftOut;
      });
      if (terms.length === concept.terms.length) yield concept;
      else if (terms.length > 0) yield { ...concept, terms };
    }
    if (everyday.size > 0) {
      report.warn(
        `Left out ${count(everyday.size, 'everyday word')} of ${name}: ${listNames([...everyday])}.`,
      );
    }
    [...report.warnings, ...describeSkipped(report.skipped)].forEach((warning) => warn(warning));
    if (concepts === 0)
      throw new UserError(`${name} has no terms that can be used; choose another file.`);
  }
}

function isEverydayWord(term: string): boolean {
  if (!/^\p{L}\p{Ll}{1,12}$/u.test(term)) return false;
  const key = foldWord(term);
  return isEveryday(key) && !hasTwoSenses(key);
}

/** The text of a file of cues or of semantic types, in whatever encoding an editor saved it. */
export async function readSettingsFile(file: DataFile): Promise<string> {
  if (file.blob.size > LARGEST_SETTINGS) {
    throw new UserError(
      `${file.name} is over 1 MB, too large for cues or semantic types; choose another file.`,
    );
  }
  return wholeText(file);
}

/** With no files, it is the starter lexicon. */
export async function loadLexicon(
  files: readonly LexiconFile[],
  options?: LexiconOptions,
): Promise<Lexicon> {
  if (files.length === 0) return new Lexicon(await starterConcepts());
  const lexicon = new Lexicon();
  for await (const concept of readLexicons(files, options)) lexicon.add(concept);
  return lexicon;
}
