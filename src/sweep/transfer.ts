/** How much each method loses on a site or cohort that it was not trained on. */
import { count } from '../count.ts';
import type { Document } from '../data/document.ts';
import { NotesError, UserError } from '../errors.ts';
import { figure, INTERVALS_NOTE } from '../tasks/blocks.ts';
import type { Block, Score } from '../tasks/description.ts';
import { descriptionOf, type TaskName, type Tasks } from '../tasks/descriptions.ts';
import type { Engine } from '../tasks/engine.ts';
import { methodOf, parseTaskOptions, taskOptions } from '../tasks/options.ts';
import type { Monitor } from '../tasks/types.ts';
import { applicableOptions } from '../train/methods.ts';
import { markedTest } from '../train/splits-groups.ts';

/** The notes to test on. Case does not matter. */
export interface Cohort {
  /** A note belongs if its cell is one of these or, with no column, if its id contains one. */
  readonly names: readonly string[];
  readonly column?: string;
}

export interface TransferRequest {
  readonly task: TaskName;
  readonly documents: readonly Document[];
  readonly cohort: Cohort;
  readonly methods: readonly string[];
  /** Each method takes those that it reads. */
  readonly options?: Record<string, unknown>;
}

export interface Measure {
  readonly title: string;
  /** On held-out notes like those that it trained on. */
  readonly home: Score;
  readonly cohort: Score;
  readonly drop: Score;
}

export interface Transfer {
  readonly task: TaskName;
  /** Of labelled notes. `barred` share a patient or a text with the cohort, and serve no purpose. */
  readonly counts: Readonly<Record<'train' | 'home' | 'cohort' | 'barred', number>>;
  readonly methods: readonly { method: string; seconds: number; measures: Measure[] }[];
}

const MARK = 'bedside_cohort';
/** The share of a method's progress that its training takes. */
const TRAINING = 0.95;

/** Trains each method on the notes outside the cohort, and scores it on both sides. */
export async function measureTransfer(
  engine: Engine,
  request: TransferRequest,
  { signal, onProgress }: Pick<Monitor, 'signal' | 'onProgress'> = {},
): Promise<Transfer> {
  const { task, methods } = request;
  const { runs, test, free, barred } = planTransfer(request);
  const results: Transfer['methods'][number][] = [];
  let counts = { train: 0, test: 0 };
  for (const [i, options] of runs.entries()) {
    const part = (from: number, share: number): Monitor => ({
      signal,
      onProgress: ({ stage, fraction }) =>
        onProgress?.({ stage, fraction: (i + from + share * fraction) / runs.length }),
    });
    const { summary, files } = await engine.train(task, free, options, part(0, TRAINING));
    // A stopped run returns what it has learned, which is not the method's score.
    signal?.throwIfAborted();
    const { scores: home, seconds } = summary.report;
    if (!home) {
      throw new NotesError(
        (inFile) =>
          `The notes${inFile} outside the cohort are too few to hold some out, so there is no score to drop from; add notes, or narrow the cohort.`,
      );
    }
    const model = await engine.load(files);
    const away = await model
      .score(test, part(TRAINING, 1 - TRAINING))
      .finally(() => model.dispose());
    const [before, after] = [home, away.scores].map((scores) => measuresOf(task, scores));
    const measures = Object.keys(before).map((title) => {
      const [own, cohort] = [before[title], after[title]];
      return { title, home: own, cohort, drop: difference(own, cohort) };
    });
    results.push({ method: methods[i], seconds, measures });
    counts = summary.report.counts;
  }
  return {
    task,
    counts: { train: counts.train, home: counts.test, cohort: test.length, barred: barred.length },
    methods: results,
  };
}

/** Refuses a request that cannot work, before a model is loaded. */
export function planTransfer(
  request: TransferRequest,
): { runs: Record<string, unknown>[] } & Record<'test' | 'free' | 'barred', Document[]> {
  const { task, documents, cohort, methods, options = {} } = request;
  const runs = methods.map((method) => {
    parseTaskOptions(task, { ...options, method });
    return applicableOptions(taskOptions[task], { ...options, method });
  });
  const parsed = parseTaskOptions(task, runs.at(0) ?? options);
  if (parsed.holdout === 0 && parsed.splitColumn === undefined) {
    throw new UserError('A drop is measured from held-out notes; hold out a share above 0.');
  }
  const isLabelled = (document: Document): boolean =>
    descriptionOf(task).isLabelled(document, parsed);
  const marked = documents.map((document) => {
    const metadata = { ...document.metadata, [MARK]: belongs(document, cohort) ? 'test' : '' };
    return { ...document, metadata, given: document };
  });
  const parts = markedTest(marked, MARK);
  const [test, free, barred] = [parts.test, parts.free, parts.barred].map((some) =>
    some.map(({ given }) => given),
  );
  if (!test.some(isLabelled)) {
    const where = cohort.column === undefined ? 'its id or file name' : `"${cohort.column}"`;
    throw new NotesError(
      (inFile) => `No labelled note${inFile} has that cohort in ${where}; check its spelling.`,
    );
  }
  if (!free.some(isLabelled)) {
    throw new NotesError(
      (inFile) => `The cohort leaves no labelled note${inFile} to train on; narrow it.`,
    );
  }
  return { runs, test: test.filter(isLabelled), free, barred: barred.filter(isLabelled) };
}

function belongs({ id, metadata = {} }: Document, { names, column }: Cohort): boolean {
  const wanted = names.map((name) => name.trim().toLowerCase());
  if (column === undefined) return wanted.some((name) => id.toLowerCase().includes(name));
  return Object.hasOwn(metadata, column) && wanted.includes(metadata[column].trim().toLowerCase());
}

function measuresOf<Name extends TaskName>(
  task: Name,
  scores: Tasks[Name]['scores'],
): Record<string, Score> {
  const description = descriptionOf(task);
  const { headline } = description;
  return { ...description.otherScores?.(scores), [headline.title]: headline.of(scores).model };
}

/** Of two independent scores, with Newcombe's interval from the intervals of each. */
export function difference(a: Score, b: Score): Score {
  const value = a.value - b.value;
  return {
    value,
    low: value - Math.hypot(a.value - a.low, b.high - b.value),
    high: value + Math.hypot(a.high - a.value, b.value - b.low),
  };
}

export function transferText({ task, counts, methods }: Transfer): Block[] {
  const { train, home, cohort, barred } = counts;
  return [
    `Each method trained on ${count(train, 'note')} outside the cohort. It was scored on ${home} more like those, and on the cohort's ${cohort}.`,
    ...(barred > 0
      ? [`Left out ${count(barred, 'note')} for sharing a patient or a text with the cohort.`]
      : []),
    ...methods[0].measures.map(({ title }, at) => [
      [title, 'Held out', 'Cohort', 'Drop'],
      ...methods.map(({ method, measures: { [at]: own } }) => [
        methodOf(task, { method }).title,
        ...[own.home, own.cohort, own.drop].map((score) => figure(score)),
      ]),
    ]),
    INTERVALS_NOTE,
  ];
}
