/** The front door of the core: the app's worker, the command line and the library all call this. */
import type { Columns, Document } from '../data/document.ts';
import { anyOf } from '../count.ts';
import { UserError } from '../errors.ts';
import type { Checkpoint } from '../model/checkpoint.ts';
import { embedTexts } from '../model/embeddings.ts';
import { checkRoom, type Accept } from '../model/room.ts';
import { DEFAULT_CHECKPOINT, type CheckpointSource } from '../model/source.ts';
import { usualPrecisionOf } from '../model/usual-precision.ts';
import { isOutOfMemory } from '../tensor/faults.ts';
import type { DeviceHost } from '../tensor/host.ts';
import {
  deviceOptions,
  type DeviceInfo,
  type DeviceOptions,
  type Precision,
} from '../tensor/options.ts';
import { deviceRoom } from '../tensor/room.ts';
import { Supervisor } from '../tensor/supervisor.ts';
import { supervised } from './attempts.ts';
import { Checkpoints, leaseAll, using, type Lease } from './checkpoints.ts';
import { isTaskName, TASK_NAMES, type TaskName } from './descriptions.ts';
import {
  continueTexts,
  generateOptions,
  type Generated,
  type GenerateOptions,
} from './generate.ts';
import type { Job } from './job.ts';
import { checkBase, readManifest } from './manifest.ts';
import { Model } from './model.ts';
import { adjustableOptions, baseNames, parseOptions, parseTaskOptions } from './options.ts';
import { precisionFor } from './precision.ts';
import { loadTask } from './registry.ts';
import { performRun } from './run.ts';
import type { ModelFiles, Monitor, Run } from './types.ts';

export type { Model };

export interface EngineHost extends DeviceHost {
  /** Finds a checkpoint by its Hub name or folder. It calls `accept` before it fetches weights. */
  checkpoint(name: string, accept?: Accept): Promise<CheckpointSource>;
}

/** TensorFlow.js has one current back end, so a process or worker has one engine at a time. */
let isOpen = false;

export class Engine {
  /** An engine that opens on a GPU keeps to f32, so that leaving the GPU changes no answer. */
  readonly precision: Precision | 'auto';
  private readonly checkpoints = new Checkpoints();
  /** The last one that `embed` used, so that a call does not have to look for it again. */
  private embedding: { name: string; source: CheckpointSource; usual: Precision } | undefined;
  private closed = false;

  private constructor(
    private readonly host: EngineHost,
    private readonly supervisor: Supervisor,
    precision: Precision | 'auto',
  ) {
    this.precision = supervisor.info.kind === 'webgpu' ? 'f32' : precision;
    supervisor.own(() => this.checkpoints.dispose());
  }

  /** The one in use now. A fault can change it. */
  get device(): DeviceInfo {
    return this.supervisor.info;
  }

  static async open(host: EngineHost, options: DeviceOptions = {}): Promise<Engine> {
    const settings = parseOptions(deviceOptions, options);
    if (isOpen) throw new UserError('An engine is open already; use that one, or close it first.');
    isOpen = true;
    try {
      return new Engine(host, await Supervisor.open(host, settings), settings.precision);
    } catch (error) {
      isOpen = false;
      throw error;
    }
  }

  /** A unit vector for each text: the mean over all its tokens, read by windows if it is long. */
  async embed(
    texts: readonly string[],
    model = DEFAULT_CHECKPOINT,
    monitor?: Monitor,
  ): Promise<Float32Array[]> {
    if (this.embedding?.name !== model) {
      const source = await this.find(model);
      this.embedding = {
        name: model,
        source,
        usual: await usualPrecisionOf(source, 'reading'),
      };
    }
    const { source, usual } = this.embedding;
    const read = (checkpoint: Checkpoint, job: Job): Promise<Float32Array[]> => {
      job.expect(texts.reduce((sum, text) => sum + text.length, 0));
      job.enter('reading');
      return embedTexts({ checkpoint }, texts, { onBatch: job.advance });
    };
    return this.attempt(
      (job) => using(this.lease(source, usual), (base) => read(base, job)),
      monitor,
    );
  }

  /** Continues each prompt with a decoder, always taking the likeliest token. */
  async generate(
    prompts: readonly string[],
    rawOptions: GenerateOptions,
    monitor?: Monitor,
  ): Promise<Generated[]> {
    const options = parseOptions(generateOptions, rawOptions);
    const source = await this.find(options.model);
    // One changed token changes all that follow, and the precision rule does not measure that.
    return this.attempt(
      (job) =>
        using(this.lease(source, 'f32'), (base) => continueTexts(base, prompts, options, job)),
      monitor,
    );
  }

  /** @param columns Saved with the model, so that later files are read the same way. */
  async train<Name extends TaskName>(
    task: Name,
    documents: readonly Document[],
    rawOptions: Record<string, unknown> = {},
    monitor?: Monitor,
    columns: Columns = {},
  ): Promise<Run<Name>> {
    if (!isTaskName(task)) {
      throw new UserError(`There is no task "${String(task)}"; choose ${anyOf(TASK_NAMES)}.`);
    }
    const options = parseTaskOptions(task, rawOptions);
    const plan = await (await loadTask(task)).plan(documents, options);
    return this.attempt(async (job) => {
      job.enter('loading');
      const leases = await leaseAll(baseNames(task, options), (name) => this.leaseToTrain(name));
      try {
        const { device } = this;
        const checkpoints = leases.map(({ checkpoint }) => checkpoint);
        return await performRun({ task, plan, options, columns, device, checkpoints }, job);
      } finally {
        for (const lease of leases) lease.release();
      }
    }, monitor);
  }

  /**
   * @param baseName Where the first base model is now, if not under the name that was saved.
   * @param changes Options in place of the saved ones, of those that the task lets change.
   */
  async load(
    files: ModelFiles,
    baseName?: string,
    changes: Record<string, unknown> = {},
  ): Promise<Model> {
    const manifest = readManifest(files);
    const { task, bases } = manifest;
    const given = Object.entries(changes).filter(([, value]) => value !== undefined);
    const [fixed] = given.find(([name]) => !(name in adjustableOptions(task).shape)) ?? [];
    if (fixed) {
      throw new UserError(`A trained ${task} model does not take "${fixed}"; leave it out.`);
    }
    const options = parseTaskOptions(task, {
      ...manifest.options,
      ...Object.fromEntries(given),
    });
    // Found once, so that the model can load again after a fault whatever has become of the names.
    const found: [CheckpointSource, Precision][] = [];
    for (const base of bases) {
      const name = (base === bases[0] ? baseName : undefined) ?? base.name;
      const source = await this.find(name, base.precision);
      await checkBase(base, source);
      found.push([source, base.precision]);
    }
    const lease = (): Promise<Lease[]> => leaseAll(found, (each) => this.lease(...each));
    return Model.restore({ manifest, options, files, lease }, this.supervisor);
  }

  /**
   * Loads a base model for training and keeps it on the device, whatever else loads, until it is
   * released. A fault can take it off: to compute with one, use `withBase`.
   */
  hold(name: string): Promise<Lease> {
    return this.attempt(() => this.leaseToTrain(name));
  }

  /**
   * Runs work that makes its own tensors, and runs it again after a fault of the device. The work
   * must not call the engine.
   */
  attempt<T>(work: (job: Job) => Promise<T>, monitor?: Monitor): Promise<T> {
    return supervised(this.supervisor, work, monitor);
  }

  /** As `attempt`, with a base model loaded for training. */
  withBase<T>(
    name: string,
    work: (checkpoint: Checkpoint, job: Job) => Promise<T>,
    monitor?: Monitor,
  ): Promise<T> {
    return this.attempt(
      (job) => using(this.leaseToTrain(name), (base) => work(base, job)),
      monitor,
    );
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    this.supervisor.close();
    isOpen = false;
  }

  /** The weights that `auto` puts in int8 would all fit in f32 too. */
  private find(name: string, usual: Precision = 'f32'): Promise<CheckpointSource> {
    return this.host.checkpoint(name, (config) => {
      checkRoom(name, config, deviceRoom(this.precisionFor(usual)));
    });
  }

  private async leaseToTrain(name: string): Promise<Lease> {
    const source = await this.find(name);
    return this.lease(source, await usualPrecisionOf(source, 'training'));
  }

  /** @param usual The precision to take where the choice is automatic. */
  private async lease(source: CheckpointSource, usual: Precision): Promise<Lease> {
    if (this.closed) throw new UserError('The engine is closed; open a new one.');
    const precision = this.precisionFor(usual);
    return this.checkpoints.lease(source, precision).catch((cause: unknown) => {
      if (!isOutOfMemory(cause) || this.device.kind === 'webgpu') throw cause;
      // No fault to recover from, since smaller batches would not help.
      const remedy = precision === 'f32' ? 'int8 precision or a smaller model' : 'a smaller model';
      throw new UserError(
        `Memory ran out while ${source.name} was loading; choose ${remedy}, or close other programs.`,
        { cause },
      );
    });
  }

  private precisionFor(usual: Precision): Precision {
    return precisionFor(this.device, this.precision, usual);
  }
}
