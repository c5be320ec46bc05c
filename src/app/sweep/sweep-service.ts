/** Runs the project's sweep. It is in the engine worker. */
import { UserError } from '../../errors.ts';
import type { RunRequest, SweepRecord } from '../../store/records.ts';
import type { Budget } from '../../sweep/axes.ts';
import { planSweep, type SweepPlan } from '../../sweep/plan.ts';
import { runOfTrial, runSweep } from '../../sweep/run.ts';
import type { SweepStore } from '../../sweep/store.ts';
import type { Trainer } from '../../sweep/trial.ts';
import { baseNames, parseTaskOptions } from '../../tasks/options.ts';
import type { DeviceOptions } from '../../tensor/options.ts';
import type { NewRun } from '../results/runs.svelte.ts';
import { requestOf } from '../train/request.ts';
import { pack } from '../worker/packing.ts';
import { isMissingBase, type JobMonitor, type Report } from '../worker/protocol.ts';
import type { Workbench } from '../worker/workbench.ts';

export type Grid = Pick<SweepRecord, 'axes' | 'options'>;

function planOf(
  { axes }: Grid,
  { task = 'classify', documents, columns, options }: RunRequest,
): SweepPlan {
  return planSweep({ task, documents, columns, axes, options });
}

export class SweepService {
  constructor(private readonly bench: Workbench) {}

  /** Lays out a sweep on the labels as they are now. If that fails, the earlier one stays. */
  async begin(grid: Grid, budget: Budget): Promise<SweepRecord> {
    const { notes, sweep } = this.bench.project;
    const request = requestOf(await notes.forTraining(), grid.options);
    const record = { ...grid, budget, sweep: planOf(grid, request).sweep };
    await sweep.begin(record, request);
    return record;
  }

  /** @param hear is told of the sweep whenever it has been stored */
  run(
    budget: Budget,
    device: DeviceOptions,
    report: Report,
    hear: (record: SweepRecord) => Promise<void> | void,
  ): Promise<void> {
    return this.bench.jobs.run(async (monitor) => {
      const { record, request } = await this.bench.project.sweep.reopen();
      const store = this.store({ ...record, budget }, hear);
      await runSweep(this.trainer(device, monitor), planOf(record, request), store, budget, {
        signal: monitor.signal,
        // One stage for all the trials, so that the time left is that of the sweep.
        onProgress: ({ fraction }, trial) =>
          monitor.onProgress({ stage: trial ? 'sweeping' : 'scoring', fraction }),
      });
    }, report);
  }

  /** A trial as a run, scored on the test set. The page stores it. */
  keep(trial: number, device: DeviceOptions, report: Report): Promise<NewRun> {
    return this.bench.jobs.run(async (monitor) => {
      const { record, request } = await this.bench.project.sweep.reopen();
      const [trainer, plan] = [this.trainer(device, monitor), planOf(record, request)];
      const run = await runOfTrial(trainer, plan, this.store(record), trial, monitor);
      const { name: source, demo } = request;
      return { ...pack(run.summary, run.files), source, demo, findings: run.findings };
    }, report);
  }

  private store(
    record: SweepRecord,
    hear?: (record: SweepRecord) => Promise<void> | void,
  ): SweepStore {
    const records = this.bench.project.sweep;
    return {
      read: async () => record.sweep,
      async write(sweep) {
        await records.update({ ...record, sweep });
        await hear?.({ ...record, sweep });
      },
      findModel: (trial) => records.findModel(trial),
      keepModel: (trial, { files, findings }) => records.keepModel(trial, { files, findings }),
      dropModel: (trial) => records.dropModel(trial),
    };
  }

  private trainer(device: DeviceOptions, monitor: JobMonitor): Trainer {
    const { bench } = this;
    const ready = async (names: readonly string[]): ReturnType<Workbench['engine']> => {
      try {
        await bench.useBases(
          names.map((name) => ({ name })),
          monitor,
        );
      } catch (error) {
        throw isMissingBase(error) ? new UserError(error.message) : error;
      }
      bench.unload();
      return bench.engine(device);
    };
    return {
      hold: async (name) => (await ready([name])).hold(name),
      train: async (task, documents, options, ...rest) =>
        (await ready(baseNames(task, parseTaskOptions(task, options)))).train(
          task,
          documents,
          options,
          ...rest,
        ),
      load: (files) => bench.load(files, device, { ...monitor, onProgress() {} }),
    };
  }
}
