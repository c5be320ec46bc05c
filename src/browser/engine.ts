import type { Document } from '../data/document.ts';
import type { TaskName } from '../tasks/descriptions.ts';
import { otherTaskError } from '../tasks/model-errors.ts';
import type { Evaluation, ModelSummary, Prediction, PredictOptions, Run } from '../tasks/types.ts';
import type { DeviceInfo, Recovery } from '../tensor/options.ts';
import { Link } from './link.ts';
import type { Engine, EngineOptions, Model, Monitor } from './types.ts';

/** Starts a worker, which takes calls one at a time. Close it when done. */
export async function openEngine(options: EngineOptions = {}): Promise<Engine> {
  // The worker's script is text within this one, so that no bundler has to find or rebuild it.
  const { default: LibraryWorker } = await import('../../workers/library.ts?worker&inline');
  const link = new Link(new LibraryWorker());
  const close = (): void => link.end('The engine is closed; open a new one.');
  let device: DeviceInfo;
  const onRecovery = (recovery: Recovery): void => {
    ({ device } = recovery);
    options.onRecovery?.(recovery);
  };
  device = await link.open({ ...options, onRecovery }).catch((error: unknown) => {
    close();
    throw error;
  });
  return {
    get device() {
      return device;
    },
    close,
    embed: (texts, model, monitor) =>
      link.call((service, call) => service.embed(call, texts, model), monitor),
    generate: (prompts, given, monitor) =>
      link.call((service, call) => service.generate(call, prompts, given), monitor),
    train: (task, documents, given, monitor, columns) =>
      link.call(
        (service, call) =>
          service.train(call, task, documents, given, columns) as Promise<Run<typeof task>>,
        monitor,
      ),
    load: (files, baseName, changes) =>
      link.call(
        async (service, call) =>
          new WorkerModel(link, call.id, await service.load(call, files, baseName, changes)),
      ),
  };
}

class WorkerModel<Name extends TaskName> implements Model<Name> {
  constructor(
    private readonly link: Link,
    private readonly id: number,
    readonly summary: ModelSummary<Name>,
  ) {}

  is<Wanted extends Name>(...tasks: Wanted[]): this is Model<Wanted> {
    return tasks.some((task) => task === this.summary.task);
  }

  as<Wanted extends Name>(...tasks: Wanted[]): Model<Wanted> {
    if (this.is(...tasks)) return this;
    throw otherTaskError(this.summary.task, tasks);
  }

  predict(
    documents: readonly Document[],
    monitor?: Monitor,
    options?: PredictOptions,
  ): Promise<Prediction<Name>[]> {
    return this.link.call(
      (service, call) => service.predict(call, this.id, documents, options),
      monitor,
    );
  }

  evaluate(documents: readonly Document[], monitor?: Monitor): Promise<Evaluation<Name>> {
    return this.link.call<unknown>(
      (service, call) => service.evaluate(call, this.id, documents),
      monitor,
    ) as Promise<Evaluation<Name>>;
  }

  dispose(): void {
    // It fails only where the worker has ended, and the model with it.
    this.link.call((service, call) => service.dispose(call, this.id)).catch(() => {});
  }
}
