/** The engine worker's whole interface, a member for each feature. The page calls it through Comlink. */
import { proxy, type ProxyMarked } from 'comlink';
import type { ReadOptions } from '../../data/document.ts';
import type { DataSource, TablePreview } from '../../data/read.ts';
import type { DocumentFormat } from '../../data/write.ts';
import type { DataSummary } from '../../store/records.ts';
import { Bases } from './bases.ts';
import { CheckpointServer } from './checkpoint-server.ts';
import { ComputerService } from './computer-service.ts';
import { ModelsService } from './models-service.ts';
import type { Report, Written } from './protocol.ts';
import { importNotes, previewNotes } from './read-notes.ts';
import { storedNotes, TrainingService } from './training-service.ts';
import { UseService } from './use-service.ts';
import type { Workbench } from './workbench.ts';
import { writeNotes } from './write-notes.ts';

export class Service {
  readonly computer: ComputerService & ProxyMarked;
  readonly models: ModelsService & ProxyMarked;
  readonly training: TrainingService & ProxyMarked;
  readonly use: UseService & ProxyMarked;

  constructor(private readonly bench: Workbench) {
    this.computer = proxy(new ComputerService(bench));
    this.models = proxy(new ModelsService(bench));
    this.training = proxy(new TrainingService(bench));
    this.use = proxy(new UseService(bench));
  }

  /**
   * The first call.
   * @param site the page's address
   * @param lock a Web Lock to hold for life, by which the page learns of this worker's death
   */
  async start(site: string, lock: string): Promise<void> {
    this.bench.bases = new Bases(new CheckpointServer(site));
    await new Promise<void>((held) => {
      void navigator.locks.request(lock, () => new Promise(() => held()));
    });
  }

  stop(): void {
    this.bench.jobs.stop();
  }

  previewTable(source: DataSource): Promise<TablePreview | undefined> {
    return this.bench.jobs.run(() => previewNotes(source));
  }

  importData(
    source: DataSource,
    options: ReadOptions,
    demo: boolean,
    report: Report,
  ): Promise<DataSummary> {
    return this.bench.jobs.run((monitor) => importNotes(source, options, demo, monitor), report);
  }

  exportData(format: DocumentFormat, report: Report): Promise<Written> {
    return this.bench.jobs.run(
      async (monitor) => writeNotes((await storedNotes()).documents, format, monitor),
      report,
    );
  }
}
