/** The engine worker's whole interface. The page calls these methods through Comlink. */
import type { Document, ReadOptions } from '../../data/document.ts';
import { isTooLong, MAX_NOTE_LENGTH, MAX_UNPACKED_BYTES } from '../../data/limits.ts';
import type { DataSource, TablePreview } from '../../data/read.ts';
import type { DocumentFormat } from '../../data/write.ts';
import { UserError } from '../../errors.ts';
import { DEFAULT_CHECKPOINT } from '../../model/source.ts';
import type { ComputerReport } from '../../plan/report.ts';
import type { CheckpointFiles } from '../../store/checkpoints.ts';
import { readData } from '../../store/documents.ts';
import type { DataSummary, PackedModel, SavedRun } from '../../store/records.ts';
import { unzipModel, zipModel } from '../../tasks/archive.ts';
import type { Engine, Model } from '../../tasks/engine.ts';
import { readManifest } from '../../tasks/manifest.ts';
import { taskOptions } from '../../tasks/options.ts';
import type { ModelFiles, ModelSummary, Prediction } from '../../tasks/types.ts';
import type { DeviceHost } from '../../tensor/host.ts';
import type { DeviceInfo, DeviceOptions } from '../../tensor/options.ts';
import { Bases, toSource } from './bases.ts';
import { CheckpointServer } from './checkpoint-server.ts';
import { heedStop, Jobs } from './jobs.ts';
import type { BaseStatus, Estimate, JobMonitor, JobProgress, Written } from './protocol.ts';
import { importNotes, previewNotes } from './read-notes.ts';
import { writeNotes } from './write-notes.ts';

type Report = (progress: JobProgress) => void;

function pack(summary: ModelSummary, files: ModelFiles): PackedModel {
  return {
    summary,
    archive: new Blob([zipModel(files)], { type: 'application/zip' }),
    contents: Object.entries(files).map(([file, bytes]) => ({ file, size: bytes.length })),
  };
}

async function unpack(archive: Blob, name: string): Promise<ModelFiles> {
  // A zip is read whole, so its size is checked first.
  if (archive.size > MAX_UNPACKED_BYTES) {
    throw new UserError(`${name} is over the limit of 1 GB; choose a saved model.`);
  }
  return unzipModel(new Uint8Array(await archive.arrayBuffer()), name);
}

async function storedNotes(): Promise<{ data: DataSummary; documents: Document[] }> {
  const { summary: data, documents } = await readData();
  if (!data) throw new UserError('The notes are no longer stored; add them again under Data.');
  return { data, documents };
}

export class Service {
  private readonly jobs = new Jobs();
  private bases!: Bases;
  private open?: { engine: Engine; options: string };
  private loaded?: { model: Model; run: string };
  /** The current job's base model. It is fetched first, so that the page hears of the download. */
  private base!: CheckpointFiles;

  constructor(private readonly host: DeviceHost) {}

  /**
   * The first call.
   * @param site the page's address
   * @param lock a Web Lock to hold for life, by which the page learns of this worker's death
   */
  async start(site: string, lock: string): Promise<void> {
    this.bases = new Bases(new CheckpointServer(site));
    await new Promise<void>((held) => {
      void navigator.locks.request(lock, () => new Promise(() => held()));
    });
  }

  stop(): void {
    this.jobs.stop();
  }

  previewTable(source: DataSource): Promise<TablePreview | undefined> {
    return this.jobs.run(() => previewNotes(source));
  }

  importData(
    source: DataSource,
    options: ReadOptions,
    demo: boolean,
    report: Report,
  ): Promise<DataSummary> {
    return this.jobs.run((monitor) => importNotes(source, options, demo, monitor), report);
  }

  exportData(format: DocumentFormat, report: Report): Promise<Written> {
    return this.jobs.run(
      async (monitor) => writeNotes((await storedNotes()).documents, format, monitor),
      report,
    );
  }

  baseStatus(name: string): Promise<BaseStatus> {
    return this.bases.status(name);
  }

  addBaseFolder(name: string, files: File[]): Promise<void> {
    return this.jobs.run(() => this.bases.addFolder(name, files));
  }

  device(device: DeviceOptions): Promise<DeviceInfo> {
    return this.jobs.run(async () => (await this.engine(device)).device);
  }

  testComputer({ threads }: DeviceOptions, report: Report): Promise<ComputerReport> {
    return this.jobs.run(async ({ onProgress, signal }) => {
      const { testComputer } = await import('../../plan/measure.ts');
      this.closeEngine();
      return testComputer(this.host, threads, (fraction) => {
        onProgress({ stage: 'testing', fraction });
        return heedStop(signal);
      });
    }, report);
  }

  /** How long `train` would take with a method that has a base model. */
  estimate(rawOptions: Record<string, unknown>, device: DeviceOptions): Promise<Estimate> {
    return this.jobs.run(async () => {
      const [{ runWork }, { deviceSpeed }] = await Promise.all([
        import('../../plan/work.ts'),
        import('../../plan/measure.ts'),
      ]);
      const options = taskOptions.classify.parse(rawOptions);
      const config = await this.bases.config(options.model);
      const work = runWork((await storedNotes()).documents, options, config);
      const engine = await this.engine(device);
      const speed = await deviceSpeed(this.host, engine.device, device.precision);
      const standIn = !config && options.model !== DEFAULT_CHECKPOINT;
      return { seconds: speed && work / speed, standIn };
    });
  }

  /** Trains on the stored notes. The page stores the result, and keeps it even if that fails. */
  train(
    options: Record<string, unknown>,
    device: DeviceOptions,
    report: Report,
  ): Promise<Omit<SavedRun, 'id' | 'created'>> {
    return this.jobs.run(async (monitor) => {
      const { data, documents } = await storedNotes();
      const { method, model } = taskOptions.classify.parse(options);
      if (method !== 'baseline') this.base = await this.bases.require(model, monitor);
      this.unload();
      const engine = await this.engine(device);
      const run = await engine.train('classify', documents, options, monitor, data.columns);
      return { ...pack(run.summary, run.files), source: data.name, demo: data.demo };
    }, report);
  }

  /** Checks a saved model by loading it. */
  openModel(file: File, device: DeviceOptions, report: Report): Promise<PackedModel> {
    return this.jobs.run(async (monitor) => {
      const files = await unpack(file, file.name);
      const model = await this.load(files, device, monitor);
      model.dispose();
      return pack(model.summary, files);
    }, report);
  }

  predict(
    run: Pick<SavedRun, 'id' | 'archive'>,
    text: string,
    device: DeviceOptions,
    report: Report,
  ): Promise<Prediction> {
    return this.jobs.run(async (monitor) => {
      if (isTooLong(text)) {
        const limit = MAX_NOTE_LENGTH.toLocaleString('en');
        throw new UserError(`This note is over the limit of ${limit} characters; shorten it.`);
      }
      // Changing device unloads the model, so that comes first.
      await this.engine(device);
      if (this.loaded?.run !== run.id) {
        const files = await unpack(run.archive, 'The stored model');
        this.loaded = { model: await this.load(files, device, monitor), run: run.id };
      }
      const [prediction] = await this.loaded.model.predict([{ id: 'note', text }], monitor);
      return prediction;
    }, report);
  }

  private async load(
    files: ModelFiles,
    device: DeviceOptions,
    monitor: JobMonitor,
  ): Promise<Model> {
    const [base] = readManifest(files).bases;
    if (base) this.base = await this.bases.require(base.name, monitor, base.hash);
    this.unload();
    monitor.onProgress({ stage: 'loading' });
    return (await this.engine(device)).load(files);
  }

  private unload(): void {
    this.loaded?.model.dispose();
    this.loaded = undefined;
  }

  private closeEngine(): void {
    this.unload();
    this.open?.engine.close();
    this.open = undefined;
  }

  private async engine(device: DeviceOptions): Promise<Engine> {
    const options = JSON.stringify(device);
    if (this.open?.options !== options) {
      this.closeEngine();
      // TensorFlow.js is most of the app's script, and reading a file needs none of it.
      const { Engine } = await import('../../tasks/engine.ts');
      const host = { ...this.host, checkpoint: async () => toSource(this.base) };
      this.open = { engine: await Engine.open(host, device), options };
    }
    return this.open.engine;
  }
}
