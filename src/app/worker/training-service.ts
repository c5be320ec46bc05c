import { DEFAULT_CHECKPOINT } from '../../model/source.ts';
import { taskOptions } from '../../tasks/options.ts';
import type { DeviceOptions } from '../../tensor/options.ts';
import type { NewRun } from '../results/runs.svelte.ts';
import { pack } from './packing.ts';
import type { Estimate, Report } from './protocol.ts';
import type { Workbench } from './workbench.ts';

export class TrainingService {
  constructor(private readonly bench: Workbench) {}

  /** How long `train` would take with a method that has a base model. */
  estimate(rawOptions: Record<string, unknown>, device: DeviceOptions): Promise<Estimate> {
    const { bench } = this;
    return bench.jobs.run(async () => {
      const [{ runWork }, { deviceSpeed }] = await Promise.all([
        import('../../plan/work.ts'),
        import('../../plan/measure.ts'),
      ]);
      const options = taskOptions.classify.parse(rawOptions);
      const config = await bench.bases.config(options.model);
      const work = runWork((await bench.project.notes.forTraining()).documents, options, config);
      const engine = await bench.engine(device);
      const speed = await deviceSpeed(bench.host, engine.device, device.precision);
      const standIn = !config && options.model !== DEFAULT_CHECKPOINT;
      return { seconds: speed && work / speed, standIn };
    });
  }

  /** Trains on the stored notes. The page stores the result, and keeps it even if that fails. */
  train(options: Record<string, unknown>, device: DeviceOptions, report: Report): Promise<NewRun> {
    const { bench } = this;
    return bench.jobs.run(async (monitor) => {
      const { documents, ...data } = await bench.project.notes.forTraining();
      const { method, model } = taskOptions.classify.parse(options);
      if (method !== 'baseline') await bench.useBase(model, monitor);
      bench.unload();
      const engine = await bench.engine(device);
      const run = await engine.train(
        'classify',
        documents,
        { ...options, splitColumn: data.splitColumn },
        monitor,
        data.columns,
      );
      return {
        ...pack(run.summary, run.files),
        source: data.name,
        demo: data.demo,
        findings: run.findings,
      };
    }, report);
  }
}
