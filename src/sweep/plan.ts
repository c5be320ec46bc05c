/** Checks what is asked of a sweep and lays it out. It is quick, and loads no model. */
import type { z } from 'zod';
import type { Columns, Document } from '../data/document.ts';
import { UserError } from '../errors.ts';
import { parseTaskOptions, taskOptions, type TaskName } from '../tasks/options.ts';
import { identifyRun } from '../tasks/run-state.ts';
import { optionApplies } from '../train/methods.ts';
import type { Split } from '../train/splits.ts';
import { AXES, AXIS_NAMES, checkAxes, withDefaultAxes, type Axes } from './axes.ts';
import { trialsOf } from './grid.ts';
import { FORMAT_VERSION, settingKey, type Sweep, type Trial } from './record.ts';
import { splitForSweep } from './split.ts';

export interface SweepRequest {
  readonly task: TaskName;
  readonly documents: readonly Document[];
  readonly axes?: Axes;
  /** Those that all trials share. Each goes to the methods that read it. */
  readonly options?: Record<string, unknown>;
  /** Saved with the models, so that later files are read the same way. */
  readonly columns?: Columns;
}

/** All that a trial needs besides itself. It is plain data, and the same wherever it is made. */
export interface SweepPlan extends Required<Omit<SweepRequest, 'documents' | 'axes'>> {
  readonly split: Split;
  /** Before any trial. */
  readonly sweep: Sweep;
}

export function planSweep(request: SweepRequest): SweepPlan {
  const { task, documents, axes = {}, options = {}, columns = {} } = request;
  const trials = planTrials(task, axes, options);
  const parsed = parseTaskOptions(task, options);
  const { holdout, splitColumn, ...shared } = parsed;
  const split = splitForSweep(task, documents, parsed);
  const { train, validation, test, warnings } = split;
  const settled = Object.entries(shared).filter(([name]) => !isAxis(name));
  const sweep: Sweep = {
    formatVersion: FORMAT_VERSION,
    task,
    fingerprints: {
      notes: identifyRun(documents).fingerprint,
      // An option can be a name to mask, which could be guessed from a fingerprint without the notes.
      options: identifyRun([task, holdout, splitColumn ?? '', ...settled, ...documents])
        .fingerprint,
    },
    counts: { train: train.length, validation: validation.length, test: test.length },
    warnings,
    bases: [],
    seconds: 0,
    trials,
  };
  return { task, options: Object.fromEntries(settled), columns, split, sweep };
}

/** The trials alone, which need no notes. */
export function planTrials(task: TaskName, axes: Axes, options: Record<string, unknown>): Trial[] {
  const schema: z.ZodObject = taskOptions[task];
  checkAxes(schema, axes);
  const fixed = Object.keys(options).filter((name) => options[name] !== undefined);
  const clash = fixed.find(isAxis);
  if (clash) throw new UserError(`A sweep takes "${clash}" as a list; give it among the axes.`);
  if (axes.frozenLayers?.length && fixed.includes('layers')) {
    throw new UserError('Layers and frozen layers set the same thing; give only one of them.');
  }
  const trials = trialsOf(schema, withDefaultAxes(schema, axes));
  const methods = [...new Set(trials.map(({ setting }) => setting.method))];
  const varied = AXIS_NAMES.filter((name) => axes[name]?.length).map((name) => AXES[name].option);
  const ignored = [...varied, ...fixed].find(
    (option) => !methods.some((method) => optionApplies(schema, method, option)),
  );
  if (ignored) {
    throw new UserError(
      `No method of this sweep (${methods.join(', ')}) uses "${ignored}"; leave it out, or add a method that does.`,
    );
  }
  return trials;
}

export function isAxis(option: string): boolean {
  return Object.hasOwn(AXES, option);
}

/** The stored sweep if there is one, provided that the plan holds all of it. New trials go last. */
export function sweepToContinue({ sweep: planned }: SweepPlan, stored?: Sweep): Sweep {
  // One in which nothing succeeded holds nothing to lose.
  if (!stored?.trials.some(({ result }) => result)) return planned;
  const keyOf = ({ setting, seed }: Trial): string => settingKey(setting) + seed;
  const notIn = (sweep: Sweep, trials: Trial[]): Trial[] => {
    const keys = new Set(sweep.trials.map(keyOf));
    return trials.filter((trial) => !keys.has(keyOf(trial)));
  };
  const other = [
    stored.fingerprints.notes !== planned.fingerprints.notes && 'notes or labels',
    stored.fingerprints.options !== planned.fingerprints.options && 'options',
    notIn(planned, stored.trials).length > 0 && 'values to try',
  ].find(Boolean);
  if (other) throw new OtherSweepError(other);
  const trials = [...stored.trials, ...notIn(stored, planned.trials)];
  return { ...stored, trials: trials.map((trial, i) => ({ ...trial, id: i + 1 })) };
}

export class OtherSweepError extends UserError {
  constructor(other: string) {
    super(
      `The sweep that is already there had other ${other}, so its trials would not compare with these; use the same ones, or start a new sweep.`,
    );
  }
}
