/** The library's worker. It finds and keeps base models as the app's does. */
import { Bases, toSource } from '../app/worker/bases.ts';
import { CheckpointServer } from '../app/worker/checkpoint-server.ts';
import { Jobs } from '../app/worker/jobs.ts';
import { holdForLife } from '../app/worker/lifeline.ts';
import type { JobMonitor } from '../app/worker/protocol.ts';
import type { Columns, Document } from '../data/document.ts';
import { disposedError } from '../tasks/model-errors.ts';
import type { CheckpointSource } from '../model/source.ts';
import { Engine, type Model } from '../tasks/engine.ts';
import type { Generated, GenerateOptions } from '../tasks/generate.ts';
import { readManifest } from '../tasks/manifest.ts';
import type { TaskName } from '../tasks/options.ts';
import type { RunState } from '../tasks/run-state.ts';
import type * as Core from '../tasks/types.ts';
import type { DeviceHost } from '../tensor/host.ts';
import type { DeviceInfo, DeviceOptions, Recovery } from '../tensor/options.ts';

/** The part of a monitor that is data. */
export interface Call extends Pick<Core.Monitor, 'resume' | 'startFrom'> {
  readonly id: number;
  readonly wantsState: boolean;
}

export type News =
  | { readonly recovery: Recovery }
  | { readonly download: { readonly fraction?: number } }
  | { readonly call: number; readonly progress: Core.Progress }
  | { readonly call: number; readonly state: RunState };

export class LibraryService {
  private readonly jobs = new Jobs();
  private readonly stoppers = new Map<number, AbortController>();
  /** By the id of the call that loaded each. */
  private readonly models = new Map<number, Model>();
  private engine!: Engine;
  private tell!: (news: News) => Promise<void>;
  /** The delivery of the latest news. */
  private told = Promise.resolve();
  /** That of the call under way. */
  private fetching!: JobMonitor;
  /** By name, the weights that the model being loaded was trained on. */
  private wanted = new Map<string, string>();

  constructor(private readonly host: DeviceHost) {}

  /** False in a page that may use no locks, such as a sandboxed frame. */
  hold(lock: string): Promise<boolean> {
    return holdForLife(lock).then(
      () => true,
      () => false,
    );
  }

  /** Comes before any work. */
  async open(site: string, device: DeviceOptions, tell: typeof this.tell): Promise<DeviceInfo> {
    const bases = new Bases(new CheckpointServer(site));
    const checkpoint = async (name: string): Promise<CheckpointSource> =>
      toSource(await bases.require(name, this.fetching, this.wanted.get(name)));
    this.tell = tell;
    const onRecovery = (recovery: Recovery): void => void (this.told = tell({ recovery }));
    this.engine = await Engine.open({ ...this.host, checkpoint, onRecovery }, device);
    await this.told;
    return this.engine.device;
  }

  embed(call: Call, texts: readonly string[], model?: string): Promise<Float32Array[]> {
    return this.run(call, (monitor) => this.engine.embed(texts, model, monitor));
  }

  generate(call: Call, prompts: readonly string[], options: GenerateOptions): Promise<Generated[]> {
    return this.run(call, (monitor) => this.engine.generate(prompts, options, monitor));
  }

  train(
    call: Call,
    task: TaskName,
    documents: readonly Document[],
    options?: Record<string, unknown>,
    columns?: Columns,
  ): Promise<Core.Run> {
    return this.run(call, (monitor) =>
      this.engine.train(task, documents, options, monitor, columns),
    );
  }

  load(
    call: Call,
    files: Core.ModelFiles,
    baseName?: string,
    changes?: Record<string, unknown>,
  ): Promise<Core.ModelSummary> {
    return this.run(call, async () => {
      this.wanted = new Map(readManifest(files).bases.map(({ name, hash }) => [name, hash]));
      const model = await this.engine.load(files, baseName, changes);
      this.models.set(call.id, model);
      return model.summary;
    });
  }

  predict(
    call: Call,
    model: number,
    documents: readonly Document[],
    options?: Core.PredictOptions,
  ): Promise<Core.Prediction[]> {
    return this.run(call, (monitor) => this.model(model).predict(documents, monitor, options));
  }

  evaluate(call: Call, model: number, documents: readonly Document[]): Promise<Core.Evaluation> {
    return this.run(call, (monitor) => this.model(model).evaluate(documents, monitor));
  }

  dispose(call: Call, model: number): Promise<void> {
    return this.run(call, async () => {
      this.models.get(model)?.dispose();
      this.models.delete(model);
    });
  }

  stop(call: number): void {
    this.stoppers.get(call)?.abort();
  }

  private model(id: number): Model {
    const model = this.models.get(id);
    if (model) return model;
    throw disposedError();
  }

  private run<T>(
    { id, wantsState, ...given }: Call,
    work: (monitor: Core.Monitor) => Promise<T>,
  ): Promise<T> {
    const stopper = new AbortController();
    const { signal } = stopper;
    this.stoppers.set(id, stopper);
    const tell = (news: News): Promise<void> => (this.told = this.tell(news));
    const job = async (): Promise<T> => {
      signal.throwIfAborted();
      this.wanted.clear();
      this.told = Promise.resolve();
      this.fetching = {
        signal,
        onProgress({ stage, fraction }) {
          if (stage === 'downloading') void tell({ download: { fraction } });
        },
      };
      const result = await work({
        ...given,
        signal,
        onProgress: (progress) => void tell({ call: id, progress }),
        onState: wantsState ? (state) => tell({ call: id, state }) : undefined,
      });
      // News goes by another channel, and the last of it must not come after the result.
      await this.told;
      return result;
    };
    return this.jobs.run(job).finally(() => this.stoppers.delete(id));
  }
}
