/** Opens the pack, checks the columns against it, and splits the labelled reports. */
import { anyOf, count } from '../../count.ts';
import type { Document } from '../../data/document.ts';
import { listNames } from '../../data/words.ts';
import { NotesError, UserError } from '../../errors.ts';
import { splitAtRandom } from '../../train/splits-random.ts';
import type { Plan } from '../task.ts';
import { cellOf, marksOf, truthOf, UNKNOWN, type FeatureColumns } from './labels.ts';
import type { FeaturesOptions } from './options.ts';
import type { Pack } from './pack.ts';
import { openPack, PACK_NAMES } from './packs.ts';
import { taggersOf, type Tagger } from './text/pieces.ts';

export interface FeaturesPlan extends Plan {
  readonly pack: Pack;
}

export async function planFeatures(
  documents: readonly Document[],
  options: FeaturesOptions,
): Promise<FeaturesPlan> {
  if (!options.pack) {
    throw new UserError(
      `Choose a pack of features with --pack: ${anyOf([...PACK_NAMES, 'a file'])}.`,
    );
  }
  const pack = await openPack(options.pack);
  const taggers = taggersOf(pack);
  const columns = options.feature ?? {};
  checkFeatureNames(pack, columns);
  if (documents.length > 0) checkColumns(columns, documents);
  const warnings = taggers.flatMap((tagger) => checkLabels(tagger, columns, documents));

  const isMarked = (document: Document): boolean =>
    taggers.some((tagger) => marksOf(tagger, document).length > 0);
  const isLabelled = (document: Document): boolean =>
    isMarked(document) ||
    taggers.some((tagger) => truthOf(tagger, columns, document) !== undefined);
  if (documents.length > 0 && !documents.some(isLabelled)) {
    warnings.push(
      'No report is labelled for a feature, so only the pack was learned; name a column with --feature NAME=COLUMN.',
    );
  }
  const learns = options.method !== 'nearest';
  if (!learns && options.shots) {
    throw new UserError('The nearest method learns from no reports; leave --shots out.');
  }
  const split = splitAtRandom(documents, learns ? options : { ...options, shots: 0 }, isLabelled);
  // Nothing is chosen on held-out reports, so all but the test can teach.
  const train = [...split.train, ...split.validation];
  if (options.method === 'lora' && !train.some(isMarked)) {
    throw new NotesError(
      (inFile) =>
        `The lora method needs marked answers, and the reports${inFile} have no span labelled with a feature's name; use setfit.`,
    );
  }
  return {
    pack,
    labels: pack.features.map(({ name }) => name),
    train,
    validation: [],
    test: split.test.filter((own) =>
      taggers.some((tagger) => truthOf(tagger, columns, own) !== undefined),
    ),
    warnings: [...warnings, ...split.warnings],
  };
}

export function checkFeatureNames({ features }: Pack, columns: FeatureColumns): void {
  const names = features.map(({ name }) => name);
  const stray = Object.keys(columns).find((name) => !names.includes(name));
  if (stray === undefined) return;
  throw new UserError(`The pack has no feature "${stray}"; it has ${listNames(names)}.`);
}

export function checkColumns(columns: FeatureColumns, documents: readonly Document[]): void {
  for (const [name, column] of Object.entries(columns)) {
    if (documents.some((document) => cellOf(document, column) !== undefined)) continue;
    throw new NotesError(
      (inFile) =>
        `The reports${inFile} have nothing in a column "${column}"; correct --feature ${name}=${column}.`,
    );
  }
}

/** A cell could hold anything, so no message quotes one. */
function checkLabels(
  tagger: Tagger,
  columns: FeatureColumns,
  documents: readonly Document[],
): string[] {
  const { name, classes } = tagger.feature;
  const truths = documents.flatMap((document) => truthOf(tagger, columns, document) ?? []);
  const unknown = truths.filter((truth) => truth === UNKNOWN).length;
  if (unknown === 0) return [];
  const wanted =
    classes.length > 0 ? anyOf(classes.map((own) => own.name)) : 'a number in its range';
  if (unknown === truths.length && Object.hasOwn(columns, name)) {
    throw new NotesError(
      (inFile) =>
        `No cell of the column "${columns[name]}"${inFile} is a value of ${name}; write ${wanted}.`,
    );
  }
  return [
    `For ${name}, ${count(unknown, 'label')} could not be read, and taught nothing; write ${wanted}.`,
  ];
}
