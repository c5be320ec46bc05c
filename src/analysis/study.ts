/** The notes that every model is measured on, and which of them teach and test the probe. */
import { count } from '../count.ts';
import { labelsOf, type Document } from '../data/document.ts';
import { NotesError } from '../errors.ts';
import { classTotals } from '../train/logistic-math.ts';
import { splitDocuments } from '../train/splits.ts';
import type { AnalysisOptions } from './options.ts';
import { drawSample } from './sample.ts';

/** Two clusters need a third note to be scored. */
const LEAST_NOTES = 3;
/** More labels than this are the wrong column, and would take the probe many minutes. */
const MOST_LABELS = 100;
const TEST_SHARE = 0.3;

export interface Study<Own extends Document = Document> {
  /** Those with a class come first. */
  readonly notes: readonly Own[];
  /** How many they were drawn from. */
  readonly total: number;
  readonly labels: readonly string[];
  /** Each note's index in `labels`, or -1. */
  readonly classes: readonly number[];
  /** Indices of notes. Absent if they allow no probe. */
  readonly probe?: { readonly pool: number[]; readonly test: number[]; readonly shots: number[] };
  readonly options: AnalysisOptions;
  readonly warnings: readonly string[];
}

/** A note with several labels belongs to no one class. */
function classOf(note: Document): string | undefined {
  const labels = labelsOf(note);
  return labels?.length === 1 ? labels[0] : undefined;
}

export async function planStudy<Own extends Document>(
  documents: AsyncIterable<Own> | Iterable<Own>,
  options: AnalysisOptions,
): Promise<Study<Own>> {
  const hasClass = (note: Own): boolean => classOf(note) !== undefined;
  const { items: notes, total } = await drawSample(
    documents,
    options.sample,
    options.seed,
    hasClass,
  );
  if (notes.length < LEAST_NOTES) {
    throw new NotesError(
      (inFile) => `There are too few notes${inFile} to measure; it takes at least ${LEAST_NOTES}.`,
    );
  }
  const labels = [...new Set(notes.flatMap((note) => classOf(note) ?? []))].sort();
  const unclassed = { notes, total, options, labels: [], classes: notes.map(() => -1) };
  if (labels.length < 2 || labels.length > MOST_LABELS) {
    const warning = `Classes are compared only where notes have 2 to ${MOST_LABELS} different labels, one to a note; these have ${labels.length}.`;
    return { ...unclassed, warnings: [warning] };
  }
  const classes = notes.map((note) => labels.findIndex((label) => label === classOf(note)));
  const several = notes.filter((note) => (labelsOf(note)?.length ?? 0) > 1).length;
  const warnings =
    several > 0 ? [`Left ${count(several, 'note')} with several labels out of the classes.`] : [];
  const probe = planProbe(notes, classes, labels.length, options, warnings);
  return { ...unclassed, labels, classes, probe, warnings };
}

function planProbe(
  notes: readonly Document[],
  classes: readonly number[],
  labels: number,
  options: AnalysisOptions,
  warnings: string[],
): Study['probe'] {
  const classed = notes
    .map((note, index) => ({ ...note, index }))
    .filter((_, i) => classes[i] >= 0);
  const split = splitDocuments(classed, { seed: options.seed, holdout: TEST_SHARE });
  const [pool, test] = [[...split.train, ...split.validation], split.test].map((part) =>
    part.map(({ index }) => index),
  );
  if (test.length === 0) {
    warnings.push('Too few notes or patients are labelled to test a frozen probe.');
    return undefined;
  }
  const sizes = classTotals(
    pool.map((i) => classes[i]),
    labels,
  ).sort();
  const wanted = [...new Set(options.shots)].sort((a, b) => a - b);
  // Where most labels would run out of notes, the number would mislead.
  const shots = wanted.filter((each) => each <= sizes[labels >> 1]);
  if (shots.length < wanted.length) {
    warnings.push(`Most labels have too few notes for a probe at ${wanted[shots.length]} or more.`);
  }
  return shots.length > 0 ? { pool, test, shots } : undefined;
}
