/** What every part of the triage benchmark works with. */
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { LabelledDocument } from '../../src/data/document.ts';
import { Random } from '../../src/random.ts';
import { unzipModel, zipModel } from '../../src/tasks/archive.ts';
import { sampleOf } from '../../src/tasks/classify/budget.ts';
import type { Engine, Model } from '../../src/tasks/engine.ts';
import type { Evaluation } from '../../src/tasks/types.ts';
import { bandName } from '../../src/tasks/triage/wording.ts';
import type { ClassScores } from '../../src/train/metrics.ts';
import { readNotes } from '../harness/notes.ts';
import { CACHE } from '../harness/paths.ts';

export interface Study {
  readonly engine: Engine;
  readonly data: string;
  /** Over the defaults, for every run. */
  readonly options: Record<string, unknown>;
  /** Scores on a quarter of the training file, and leaves the test file unread. */
  readonly validation: boolean;
  /** Scores on a fixed random sample of at most this many. */
  readonly cases: number;
  /** Takes a model that an earlier call trained on the same cases with the same options. */
  readonly reuse: boolean;
  /** Takes each result as it comes. `passes` says whether it meets its target. */
  readonly record: (result: { passes?: boolean } & Record<string, unknown>) => void;
}

/** For a run whose own scores are not wanted, because the test file is its held-out set. */
export const NO_HOLDOUT = { holdout: 0 };

export async function readSet(
  study: Study,
  name: string,
): Promise<Record<'train' | 'test', LabelledDocument[]>> {
  const all = await readNotes(study, 'train', name);
  const sample = (notes: LabelledDocument[]): LabelledDocument[] => [
    ...sampleOf(notes, study.cases, new Random(2)),
  ];
  if (!study.validation) return { train: all, test: sample(await readNotes(study, 'test', name)) };
  const train = new Random(1).shuffled(all);
  return { test: sample(train.splice(0, train.length / 4)), train };
}

export async function trained(
  study: Study,
  cases: readonly LabelledDocument[],
  own: Record<string, unknown> = {},
): Promise<Model<'triage'>> {
  const options = { ...study.options, ...own };
  const hash = createHash('sha256').update(JSON.stringify([options, cases]));
  const path = join(CACHE, `triage-${hash.digest('hex').slice(0, 16)}.zip`);
  if (!study.reuse || !existsSync(path)) {
    const { files } = await study.engine.train('triage', cases, options);
    await mkdir(CACHE, { recursive: true });
    await writeFile(path, zipModel(files));
  }
  const model = (await study.engine.load(unzipModel(await readFile(path), path))).as('triage');
  const { scores } = model.summary.report;
  if (scores) study.record({ heldOut: describe({ task: 'triage', ...scores.model, ...scores }) });
  return model;
}

export function describe(evaluation: Evaluation<'triage'>): Record<string, unknown> {
  const { n, baseline, unblended, byLength = [], sets } = evaluation;
  const f1 = ({ macroF1, intervals: { macroF1: range } }: ClassScores): string =>
    `${macroF1.toFixed(3)} (${range.low.toFixed(2)} to ${range.high.toFixed(2)})`;
  return {
    n,
    macroF1: f1(evaluation),
    baseline: f1(baseline),
    unblended: unblended && f1(unblended),
    byLength: byLength.map((band) => [
      bandName(band),
      band.model.n,
      f1(band.model),
      f1(band.baseline),
    ]),
    sets,
  };
}
