/** The front door of the core: the app's worker, the command line and the library all call this. */
import type { Columns, Document } from '../data/document.ts';
import { anyOf } from '../count.ts';
import { UserError } from '../errors.ts';
import { embedTexts } from '../model/embeddings.ts';
import { checkRoom, type Accept } from '../model/room.ts';
import { DEFAULT_CHECKPOINT, type CheckpointSource } from '../model/source.ts';
import { usualPrecisionOf } from '../model/usual-precision.ts';
import { openDevice } from '../tensor/device.ts';
import type { DeviceHost, OpenDevice } from '../tensor/host.ts';
import {
  deviceOptions,
  type DeviceInfo,
  type DeviceOptions,
  type Precision,
} from '../tensor/options.ts';
import { deviceRoom } from '../tensor/room.ts';
import { Checkpoints, leaseAll, type Lease } from './checkpoints.ts';
import { isTaskName, TASK_NAMES, type TaskName } from './descriptions.ts';
import {
  continueTexts,
  generateOptions,
  type Generated,
  type GenerateOptions,
} from './generate.ts';
import { Job } from './job.ts';
import { checkBase, readManifest, type Manifest } from './manifest.ts';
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
  readonly device: DeviceInfo;
  private readonly checkpoints = new Checkpoints();
  /** The last one that `embed` used, so that a call does not have to look for it again. */
  private embedding: { name: string; source: CheckpointSource; usual: Precision } | undefined;
  private closed = false;

  private constructor(
    private readonly host: EngineHost,
    private readonly backend: OpenDevice,
    private readonly precision: Precision | 'auto',
  ) {
    this.device = backend.info;
  }

  static async open(host: EngineHost, options: DeviceOptions = {}): Promise<Engine> {
    const settings = parseOptions(deviceOptions, options);
    if (isOpen) throw new UserError('An engine is open already; use that one, or close it first.');
    isOpen = true;
    try {
      return new Engine(host, await openDevice(host, settings), settings.precision);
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
    const job = new Job(monitor);
    if (this.embedding?.name !== model) {
      const source = await this.find(model);
      this.embedding = {
        name: model,
        source,
        usual: await usualPrecisionOf(source, 'reading'),
      };
    }
    const { checkpoint, release } = await this.lease(this.embedding.source, this.embedding.usual);
    try {
      job.expect(texts.reduce((sum, text) => sum + text.length, 0));
      job.enter('reading');
      return await embedTexts({ checkpoint }, texts, { onBatch: job.advance });
    } finally {
      release();
    }
  }

  /** Continues each prompt with a decoder, always taking the likeliest token. */
  async generate(
    prompts: readonly string[],
    rawOptions: GenerateOptions,
    monitor?: Monitor,
  ): Promise<Generated[]> {
    const options = parseOptions(generateOptions, rawOptions);
    // One changed token changes all that follow, and the precision rule does not measure that.
    const { checkpoint, release } = await this.lease(await this.find(options.model), 'f32');
    return continueTexts(checkpoint, prompts, options, new Job(monitor)).finally(release);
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
    const job = new Job(monitor);
    job.enter('loading');
    const leases = await leaseAll(baseNames(task, options), (name) => this.hold(name));
    try {
      const { device } = this;
      const checkpoints = leases.map(({ checkpoint }) => checkpoint);
      return await performRun({ task, plan, options, columns, device, checkpoints }, job);
    } finally {
      for (const lease of leases) lease.release();
    }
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
    const leases = await leaseAll(bases, (base) =>
      this.leaseBase(base, base === bases[0] ? baseName : undefined),
    );
    return Model.restore(manifest, options, files, leases);
  }

  /** Loads a base model for training and keeps it on the device, whatever else loads, until it is released. */
  async hold(name: string): Promise<Lease> {
    const source = await this.find(name);
    return this.lease(source, await usualPrecisionOf(source, 'training'));
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    this.checkpoints.dispose();
    this.backend.close();
    isOpen = false;
  }

  /** The weights that `auto` puts in int8 would all fit in f32 too. */
  private find(name: string, usual: Precision = 'f32'): Promise<CheckpointSource> {
    return this.host.checkpoint(name, (config) => {
      checkRoom(name, config, deviceRoom(this.precisionFor(usual)));
    });
  }

  private async leaseBase(base: Manifest['bases'][number], name = base.name): Promise<Lease> {
    const source = await this.find(name, base.precision);
    await checkBase(base, source);
    return this.lease(source, base.precision);
  }

  /** @param usual The precision to take where the choice is automatic. */
  private async lease(source: CheckpointSource, usual: Precision): Promise<Lease> {
    if (this.closed) throw new UserError('The engine is closed; open a new one.');
    return this.checkpoints.lease(source, this.precisionFor(usual));
  }

  private precisionFor(usual: Precision): Precision {
    return precisionFor(this.device, this.precision, usual);
  }
}
