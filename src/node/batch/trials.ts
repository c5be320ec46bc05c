/** A sweep as a run: each trial is a part, and the join picks the winner and tests it. */
import { z } from 'zod';
import { isUserError } from '../../errors.ts';
import { jsonBytes } from '../../json.ts';
import { HeldBases } from '../../sweep/bases.ts';
import type { SweepPlan } from '../../sweep/plan.ts';
import { sweepSchema, type Sweep, type Trial } from '../../sweep/record.ts';
import { describeFailure, runSweep } from '../../sweep/run.ts';
import { performTrial, type Trainer } from '../../sweep/trial.ts';
import { zipModel } from '../../tasks/archive.ts';
import type { Trained } from '../../tasks/rescore.ts';
import type { NamedContent } from '../files.ts';
import { readModel } from '../saved-model.ts';
import { SweepFolder } from '../sweep-folder.ts';
import type { RunFolder } from './folder.ts';
import type { Particulars } from './manifest.ts';
import { PartError, type Performer } from './performer.ts';

const PLAN = 'plan.json';
const TRIAL = 'trial.json';
const MODEL = 'model.zip';

const planSchema = z.looseObject({ sweep: sweepSchema });
const trialSchema = sweepSchema.shape.trials.element;

/** Loads each base model, so that all workers can be held to the same weights and arithmetic. */
export async function* trialFiles(
  engine: Trainer,
  plan: SweepPlan,
  most = Infinity,
): AsyncGenerator<NamedContent, Particulars> {
  const trials = plan.sweep.trials.slice(0, most);
  const bases = new HeldBases(engine, []);
  try {
    for (const name of new Set(trials.flatMap(({ setting }) => setting.model ?? []))) {
      await bases.depthOf(name);
    }
  } finally {
    bases.release();
  }
  const sweep: Sweep = { ...plan.sweep, bases: bases.known };
  yield [PLAN, JSON.stringify({ ...plan, options: undefined, sweep })];
  return { kind: 'sweep', sizes: trials.map(() => 1) };
}

export async function trialPerformer(engine: Trainer, folder: RunFolder): Promise<Performer> {
  const stored = await folder.readJson(folder.at(PLAN), planSchema);
  const plan = { ...stored, options: await folder.options() } as SweepPlan;
  const bases = new HeldBases(engine, plan.sweep.bases);

  class JoinedSweep extends SweepFolder {
    /** The queue deals out the join, and a killed worker's lock must not fail the next one. */
    override hold<T>(work: () => Promise<T>): Promise<T> {
      return work();
    }

    override async findModel(trial: number): Promise<Trained | undefined> {
      const { result } = await folder.readJson(folder.resultOf(trial, TRIAL), trialSchema);
      return result
        ? { files: await readModel(folder.resultOf(trial, MODEL)) }
        : super.findModel(trial);
    }
  }

  return {
    async perform(number, monitor) {
      const trial = plan.sweep.trials[number - 1];
      const { model } = trial.setting;
      const depth = model === undefined ? undefined : await bases.depthOf(model);
      try {
        const { run, result } = await performTrial(engine, { plan, trial, depth }, monitor);
        return [
          [TRIAL, jsonBytes({ ...trial, result })],
          [MODEL, zipModel(run.files)],
        ];
      } catch (error) {
        monitor.signal?.throwIfAborted();
        // As in any sweep, it is an outcome. The join tries it once more.
        return [[TRIAL, jsonBytes({ ...trial, failure: describeFailure(error) })]];
      }
    },

    async join({ signal }) {
      bases.release();
      const trials: Trial[] = [...plan.sweep.trials];
      let seconds = 0;
      for (const number of folder.numbers) {
        trials[number - 1] = await folder.readJson(folder.resultOf(number, TRIAL), trialSchema);
        seconds += (await folder.receiptOf(number)).seconds;
      }
      const store = new JoinedSweep(folder.results);
      await store.write({ ...plan.sweep, trials, seconds });
      try {
        await runSweep(engine, plan, store, { trials: folder.numbers.length }, { signal });
      } catch (error) {
        throw isUserError(error) ? new PartError(error.message) : error;
      }
      signal?.throwIfAborted();
    },
  };
}
