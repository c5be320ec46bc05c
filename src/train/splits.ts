/** Seeded, stratified splits that keep a patient, and identical texts, on one side. */
import { labelsOf, type Document } from '../data/document.ts';
import { Random } from '../random.ts';
import { barredWarning, linkedGroups, markedTest } from './splits-groups.ts';
import {
  carve,
  countLabels,
  Counts,
  NO_LABEL,
  strataOf,
  type Group,
  type Strata,
} from './strata.ts';

export interface SplitOptions {
  /** Train on this many documents of each label (more, where they share documents), and use no other label. */
  readonly shots?: number;
  readonly seed: number;
  /** The share held out for the test, from 0 to 0.5. With 0 there is no test, even with shots. */
  readonly holdout: number;
  /** The metadata column that says `test` for the test documents. `holdout` is then unused. */
  readonly splitColumn?: string;
}

/** Each part is in the order of the input. */
export interface Split<Own extends Document = Document> {
  train: Own[];
  validation: Own[];
  test: Own[];
  warnings: string[];
}

const TEST = { least: 5, most: 1000, mostWithShots: 260 };
const VALIDATION = { share: 0.1, least: 50, most: 300 };
/** Kept from the draw of shots, which could otherwise touch every patient and leave no test. */
const RESERVED_SHARE = 0.2;
const MAX_NAMED_LABELS = 5;

type Parts = Record<'train' | 'validation' | 'test', number[]>;

function isLabelled(document: Document): boolean {
  return labelsOf(document) !== undefined;
}

/** Documents with no label are in no part. */
export function splitDocuments<Own extends Document>(
  documents: readonly Own[],
  options: SplitOptions,
): Split<Own> {
  const { shots, seed, splitColumn } = options;
  const random = new Random(seed);
  const warnings: string[] = [];
  const marked = splitColumn === undefined ? undefined : markedTest(documents, splitColumn);
  const free = (marked?.free ?? documents).filter(isLabelled);
  const labelled = [...free, ...(marked?.test.filter(isLabelled) ?? [])];
  const labels = labelled.map(strataOf);
  const groups = random.shuffled(linkedGroups(free));
  const holdout = marked ? 0 : options.holdout;
  const parts =
    shots === undefined
      ? holdOut(groups, labels.slice(0, free.length), holdout)
      : draw(groups, labels.slice(0, free.length), shots, holdout, random);
  if (marked) parts.test = [...labelled.keys()].slice(free.length);
  const barred = marked?.barred.filter(isLabelled).length;
  if (barred) {
    warnings.push(barredWarning(barred));
  }

  const trained = [...countLabels(parts.train, labels)].filter(([label]) => label !== NO_LABEL);
  const short = trained.filter(([, count]) => count < (shots ?? 0));
  if (short.length > 0) {
    const names = listed(short.map(([label, count]) => `${label} (${count})`).sort());
    warnings.push(`There are fewer than ${shots} notes for ${names}, so all of those are used.`);
  }
  const tested = countLabels(parts.test, labels);
  if (!isFairTest(parts.test, labels) || !trained.some(([label]) => tested.has(label))) {
    const none = parts.test.length === 0;
    parts.test = [];
    if (marked) {
      warnings.push(
        none
          ? 'No test note has a label, so the model has no scores.'
          : `A test needs ${TEST.least} notes that vary in label, and a label that other notes have too, so the model has no scores.`,
      );
    } else if (holdout > 0) {
      warnings.push(
        'Too few notes or patients of each label are left for a test, so the model has no scores.',
      );
    }
  } else {
    const untested = trained.map(([label]) => label).filter((label) => !tested.has(label));
    if (untested.length > 0) {
      warnings.push(`No test note is labelled ${listed(untested)}; add more to get a score there.`);
    }
  }
  const pick = (part: number[]): Own[] => part.sort((a, b) => a - b).map((i) => labelled[i]);
  const { train, validation, test } = parts;
  return { train: pick(train), validation: pick(validation), test: pick(test), warnings };
}

/**
 * The indices of a test set, drawn before all the documents have labels.
 * @param strata a name for each document, such as its label or none; each keeps its proportion
 * @param already the size of the test set that these will join
 */
export function drawTestSet(
  documents: readonly Document[],
  strata: string[],
  { seed, holdout }: SplitOptions,
  already: number,
): number[] {
  const most = Math.max(TEST.most - already, 0);
  const size = Math.min(most, Math.round(holdout * documents.length));
  const groups = new Random(seed).shuffled(linkedGroups(documents));
  const { taken } = carve(
    groups,
    strata.map((stratum) => [stratum]),
    { size, most, keep: 1 },
  );
  return already + taken.length < TEST.least ? [] : taken;
}

/** On notes of one label, always giving that answer would look perfect. */
function isFairTest(indices: number[], labels: Strata): boolean {
  return (
    indices.length >= TEST.least &&
    [...countLabels(indices, labels).values()].some((count) => count < indices.length)
  );
}

function holdOut(groups: Group[], labels: Strata, holdout: number): Parts {
  let rest = groups;
  const take = (share: number, { least, most }: { least: number; most: number }): number[] => {
    const size = Math.min(most, Math.round(share * labels.length));
    const { taken, left } = carve(rest, labels, { size, most, keep: 1 });
    if (taken.length < least || !isFairTest(taken, labels)) return [];
    rest = left;
    return taken;
  };
  const test = take(holdout, TEST);
  const validation = take(VALIDATION.share, VALIDATION);
  return { train: rest.flat(), validation, test };
}

function draw(
  groups: Group[],
  labels: Strata,
  shots: number,
  holdout: number,
  random: Random,
): Parts {
  const size = Math.min(TEST.mostWithShots, Math.round(RESERVED_SHARE * labels.length));
  const { left } = carve(groups, labels, { size, most: Infinity, keep: shots });
  const drawn = new Counts();
  const train = new Set<number>();
  for (const i of random.shuffled(left.flat())) {
    if (labels[i].every((label) => drawn.of(label) >= shots)) continue;
    train.add(i);
    countLabels([i], labels, drawn);
  }
  const untouched = groups.filter((group) => !group.some((i) => train.has(i))).flat();
  const singles = random.shuffled(untouched).map((i) => [i]);
  const most = Math.min(TEST.mostWithShots, singles.length, Math.round(holdout * labels.length));
  const { taken } = carve(singles, labels, { size: most, most, keep: 0 });
  return { train: [...train], validation: [], test: taken };
}

function listed(names: string[]): string {
  const more = names.length - MAX_NAMED_LABELS;
  return names.slice(0, MAX_NAMED_LABELS).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
