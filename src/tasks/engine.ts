/** The front door of the core: the app's worker, the command line and the library all call this. */
import type { Columns, Document } from '../data/document.ts';
import { UserError } from '../errors.ts';
import { embedTexts } from '../model/embeddings.ts';
import { checkRoom, type Accept } from '../model/room.ts';
import { DEFAULT_CHECKPOINT, type CheckpointSource } from '../model/source.ts';
import { usualPrecision } from '../model/usual-precision.ts';
import { openDevice } from '../tensor/device.ts';
import type { DeviceHost, OpenDevice } from '../tensor/host.ts';
import {
  deviceOptions,
  type DeviceInfo,
  type DeviceOptions,
  type Precision,
} from '../tensor/options.ts';
import { deviceRoom } from '../tensor/room.ts';
import { Checkpoints, type Lease } from './checkpoints.ts';
import {
  continueTexts,
  generateOptions,
  type Generated,
  type GenerateOptions,
} from './generate.ts';
import { Job } from './job.ts';
import { checkBase, readManifest, type Manifest } from './manifest.ts';
import { Model } from './model.ts';
import { isTaskName, parseOptions, taskOptions, type TaskName } from './options.ts';
import { precisionFor } from './precision.ts';
import { TASKS } from './registry.ts';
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
        usual: usualPrecision(await source.hash(), 'reading'),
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
  async train(
    task: TaskName,
    documents: readonly Document[],
    rawOptions: Record<string, unknown> = {},
    monitor?: Monitor,
    columns: Columns = {},
  ): Promise<Run> {
    if (!isTaskName(task)) {
      throw new UserError(
        `There is no task "${String(task)}"; choose ${Object.keys(TASKS).join(' or ')}.`,
      );
    }
    const options = parseOptions(taskOptions[task], rawOptions);
    const plan = TASKS[task].plan(documents, options);
    const job = new Job(monitor);
    job.enter('loading');
    const lease = options.method === 'baseline' ? undefined : await this.hold(options.model);
    try {
      const { device } = this;
      return await performRun(
        { task, plan, options, columns, device, checkpoint: lease?.checkpoint },
        job,
      );
    } finally {
      lease?.release();
    }
  }

  /** @param baseName Where the base model is now, if not under the name that was saved. */
  async load(files: ModelFiles, baseName?: string): Promise<Model> {
    const manifest = readManifest(files);
    const base = manifest.bases.at(0);
    return Model.restore(manifest, files, base && (await this.leaseBase(base, baseName)));
  }

  /** Loads a base model for training and keeps it on the device, whatever else loads, until it is released. */
  async hold(name: string): Promise<Lease> {
    const source = await this.find(name);
    return this.lease(source, usualPrecision(await source.hash(), 'training'));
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
