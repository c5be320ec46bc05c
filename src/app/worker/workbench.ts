/** What the engine worker's features share: the queue of jobs, the base models and the one engine. */
import type { Remote } from 'comlink';
import type { Estimator } from '../../plan/estimate.ts';
import type { CheckpointFiles } from '../../store/checkpoints.ts';
import type { Engine, Model } from '../../tasks/engine.ts';
import { readManifest } from '../../tasks/manifest.ts';
import type { ModelFiles } from '../../tasks/types.ts';
import type { DeviceHost } from '../../tensor/host.ts';
import type { DeviceOptions, Recovery } from '../../tensor/options.ts';
import type { ProjectService } from '../project/service.ts';
import { toSource, type Bases } from './bases.ts';
import { Jobs } from './jobs.ts';
import type { JobMonitor } from './protocol.ts';

/** The device that is now in use, with a message if a fault has led to it. */
export type DeviceNews = Omit<Recovery, 'message'> & Partial<Recovery>;

export class Workbench {
  readonly jobs = new Jobs();
  /** Set by the worker's first call. */
  bases!: Bases;
  project!: Remote<ProjectService>;
  onDevice?: (news: DeviceNews) => void;
  private open?: { engine: Engine; options: string };
  private loaded?: { model: Model; run: string };
  private ready: { name: string; files: CheckpointFiles }[] = [];

  constructor(readonly host: DeviceHost) {}

  /** Readies the base models of the next engine call. They are fetched here, so that the page hears of it. */
  async useBases(
    bases: readonly { name: string; hash?: string }[],
    monitor: JobMonitor,
  ): Promise<void> {
    this.ready = [];
    for (const { name, hash } of bases) {
      this.ready.push({ name, files: await this.bases.require(name, monitor, hash) });
    }
  }

  useBase(name: string, monitor: JobMonitor, hash?: string): Promise<void> {
    return this.useBases([{ name, hash }], monitor);
  }

  async engine(device: DeviceOptions): Promise<Engine> {
    const options = JSON.stringify(device);
    if (this.open?.options !== options) {
      this.closeEngine();
      // TensorFlow.js is most of the app's script, and much that a user does needs none of it.
      const { Engine } = await import('../../tasks/engine.ts');
      const host = {
        ...this.host,
        checkpoint: async (name: string) => toSource(this.readied(name)),
        onRecovery: (recovery: Recovery) => this.onDevice?.(recovery),
      };
      this.open = { engine: await Engine.open(host, device), options };
      this.onDevice?.({ device: this.open.engine.device });
    }
    return this.open.engine;
  }

  async estimator(device: DeviceOptions): Promise<Estimator> {
    const { Estimator } = await import('../../plan/estimate.ts');
    const engine = await this.engine(device);
    return new Estimator(this.host, engine.device, engine.precision);
  }

  /** The caller disposes of the model. */
  async load(
    files: ModelFiles,
    device: DeviceOptions,
    monitor: JobMonitor,
    changes?: Record<string, unknown>,
  ): Promise<Model> {
    await this.useBases(readManifest(files).bases, monitor);
    this.unload();
    monitor.onProgress({ stage: 'loading' });
    return (await this.engine(device)).load(files, undefined, changes);
  }

  /** A run's model, which stays loaded until another is needed. */
  async model(
    run: string,
    files: () => Promise<ModelFiles>,
    device: DeviceOptions,
    monitor: JobMonitor,
    changes?: Record<string, unknown>,
  ): Promise<Model> {
    // Changing device unloads the model, so that comes first.
    await this.engine(device);
    if (this.loaded?.run !== run) {
      this.loaded = { model: await this.load(await files(), device, monitor, changes), run };
    }
    return this.loaded.model;
  }

  unload(): void {
    this.loaded?.model.dispose();
    this.loaded = undefined;
  }

  closeEngine(): void {
    this.unload();
    this.open?.engine.close();
    this.open = undefined;
  }

  /** A lone base model answers to any name, such as its hash. */
  private readied(name: string): CheckpointFiles {
    return (this.ready.find((each) => each.name === name) ?? this.ready[0]).files;
  }
}
