/** Opens lexicons and cues that are on disk. */
import { defaultCues, parseCues, type Cues } from '../context/cues.ts';
import type { Warn } from '../data/table.ts';
import { UserError } from '../errors.ts';
import { Lexicon } from '../lexicon/lexicon.ts';
import { readLexicons, readSettingsFile, type LexiconFile } from '../lexicon/read.ts';
import { parseSemanticTypes } from '../lexicon/semantic-types.ts';
import { starterConcepts } from '../lexicon/starter.ts';
import { dataSource } from './data-file.ts';
import { statIfPresent } from './files.ts';

const STARTER = 'starter';
const IN_FOLDER = /\.(obo|csv|tsv|xlsx|parquet|jsonl?)$|(^|\/)MR(CONSO|STY)\.RRF(\.a[a-z])?$/i;

/**
 * @param paths Files or folders, each perhaps as `LABEL=PATH`, or `starter`, which always comes last.
 * @param options `semanticTypes` is the path of a map from semantic types to categories.
 */
export async function openLexiconFiles(
  paths: readonly string[] = [STARTER],
  options: { semanticTypes?: string; warn?: Warn } = {},
): Promise<Lexicon> {
  const own = paths.filter((path) => path !== STARTER);
  const files: LexiconFile[] = [];
  for (const path of own) files.push(...(await lexiconFiles(path, options.warn)));
  let semanticTypes: string | undefined;
  if (options.semanticTypes !== undefined) {
    if (own.length === 0) {
      throw new UserError(
        `The starter lexicon has no semantic types for ${options.semanticTypes} to map; name a lexicon of your own too.`,
      );
    }
    semanticTypes = await readSettings(options.semanticTypes);
    // Read here too, where a fault can be told with the file's name.
    parseSemanticTypes(semanticTypes, options.semanticTypes);
  }
  const lexicon = new Lexicon();
  for await (const concept of readLexicons(files, { semanticTypes, warn: options.warn })) {
    lexicon.add(concept);
  }
  if (own.length < paths.length) (await starterConcepts()).forEach((each) => lexicon.add(each));
  return lexicon;
}

/** With no path, the built-in cues. */
export async function openCuesFile(path?: string): Promise<Cues> {
  return path === undefined ? defaultCues() : parseCues(await readSettings(path), path);
}

/** Parts `LABEL=PATH`, unless a file has that very name. */
export async function splitLabel(given: string): Promise<{ label?: string; path: string }> {
  const labelled = (await statIfPresent(given)) ? null : /^([^=/\\]+)=(.+)$/.exec(given);
  return { label: labelled?.[1], path: labelled?.[2] ?? given };
}

async function lexiconFiles(given: string, warn?: Warn): Promise<LexiconFile[]> {
  const { label, path } = await splitLabel(given);
  const source = await dataSource(path);
  if (!('files' in source)) return [{ ...source, label }];
  const files = source.files.filter(({ name }) => IN_FOLDER.test(name));
  if (files.length === 0) {
    throw new UserError(
      `${path} holds no OBO files, tables or UMLS files; name each lexicon file.`,
    );
  }
  if (files.length < source.files.length) {
    warn?.(`Only the OBO files, tables, MRCONSO and MRSTY in ${path} were read.`);
  }
  return files
    .sort((a, b) => a.name.localeCompare(b.name, 'en'))
    .map(({ name, blob }) => ({ name: `${source.name}/${name}`, blob, label }));
}

async function readSettings(path: string): Promise<string> {
  const source = await dataSource(path);
  if ('files' in source) throw new UserError(`${path} is a folder; name a text file.`);
  return readSettingsFile(source);
}
