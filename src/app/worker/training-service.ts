import { DEFAULT_CHECKPOINT } from '../../model/source.ts';
import { DEFAULT_SHAPE } from '../../plan/shape.ts';
import { baseNames, parseTaskOptions } from '../../tasks/options.ts';
import type { Monitor } from '../../tasks/types.ts';
import { DivergedError } from '../../tensor/faults.ts';
import type { DeviceOptions } from '../../tensor/options.ts';
import type { NewRun } from '../results/runs.svelte.ts';
import { requestOf } from '../train/request.ts';
import { pack } from './packing.ts';
import type { Estimate, Report } from './protocol.ts';
import type { Workbench } from './workbench.ts';

export class TrainingService {
  private paused?: { ended: Promise<void>; end(): void };

  constructor(private readonly bench: Workbench) {}

  /** How long `train` would take with a method that has a base model. */
  estimate(rawOptions: Record<string, unknown>, device: DeviceOptions): Promise<Estimate> {
    const { bench } = this;
    return bench.jobs.run(async () => {
      const {
        task = 'classify',
        documents,
        options,
      } = requestOf(await bench.project.notes.forTraining(rawOptions), rawOptions);
      const { model } = parseTaskOptions(task, options);
      const stored = await bench.bases.shape(model);
      const estimator = await bench.estimator(device);
      const shape = stored ?? DEFAULT_SHAPE;
      const seconds = await estimator.runSeconds(task, documents, options, shape);
      return { seconds, standIn: !stored && model !== DEFAULT_CHECKPOINT };
    });
  }

  /**
   * Trains on the project's notes. The page stores the result, and keeps it even if that fails.
   * @param request the options of a new run, or `resume` for the one that was cut short
   */
  train(
    request: Record<string, unknown> | 'resume',
    device: DeviceOptions,
    report: Report,
  ): Promise<NewRun> {
    const { bench } = this;
    this.pause(false);
    return bench.jobs.run(async ({ onProgress, signal }) => {
      const { unfinished } = bench.project;
      const {
        task = 'classify',
        documents,
        options,
        columns,
        name,
        demo,
        state,
      } = request === 'resume'
        ? await unfinished.resume()
        : { ...(await unfinished.begin(request)), state: undefined };
      const names = baseNames(task, parseTaskOptions(task, options));
      await bench.useBases(
        names.map((name) => ({ name })),
        { onProgress, signal },
      );
      bench.unload();

      let fraction = 0;
      signal.addEventListener('abort', () => this.pause(false));
      const monitor: Monitor = {
        signal,
        resume: state,
        onState: (each) => unfinished.keep(each),
        onProgress(progress) {
          fraction = progress.fraction;
          onProgress(progress);
        },
        pause: () => {
          if (this.paused) onProgress({ stage: 'paused', fraction });
          return this.paused?.ended;
        },
      };
      const engine = await bench.engine(device);
      const run = await engine
        .train(task, documents, options, monitor, columns)
        .catch(async (error: unknown) => {
          if (error instanceof DivergedError) await unfinished.discard();
          throw error;
        });
      return { ...pack(run.summary, run.files), source: name, demo, findings: run.findings };
    }, report);
  }

  pause(paused: boolean): void {
    this.paused?.end();
    this.paused = undefined;
    if (!paused) return;
    let end!: () => void;
    const ended = new Promise<void>((resolve) => (end = resolve));
    this.paused = { ended, end };
  }
}
