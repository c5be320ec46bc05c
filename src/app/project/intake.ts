/** Notes coming in from files: as a new project, or for the open one. */
import type { ReadOptions } from '../../data/document.ts';
import type { TablePreview } from '../../data/preview.ts';
import type { DataSource } from '../../data/read.ts';
import type { ProjectInfo } from '../../store/records.ts';
import type { Put } from '../../store/shelf.ts';
import { withTestSet } from '../../store/test-set.ts';
import type { Jobs } from '../worker/jobs.ts';
import type { JobMonitor, Report } from '../worker/protocol.ts';
import type { Library, NewProject } from './library.ts';
import { putNotes } from './open-project.ts';
import { previewNotes, readNotes } from './read-notes.ts';

async function firstRecords(
  from: DataSource,
  options: ReadOptions,
  demo: boolean,
  monitor: JobMonitor,
): Promise<Put[]> {
  const { source, documents } = await readNotes(from, options, monitor);
  return [
    { kind: 'sources', key: 0, value: { ...source, demo } },
    ...putNotes(withTestSet(documents, []), 0),
  ];
}

export class Intake {
  constructor(
    private readonly library: Library,
    private readonly jobs: Jobs,
  ) {}

  preview(source: DataSource): Promise<TablePreview | undefined> {
    return this.jobs.run(() => previewNotes(source));
  }

  create(
    project: NewProject,
    from: DataSource,
    options: ReadOptions,
    report?: Report,
  ): Promise<ProjectInfo> {
    return this.jobs.run(
      async (monitor) =>
        this.library.create(project, await firstRecords(from, options, project.demo, monitor)),
      report,
    );
  }

  add(from: DataSource, options: ReadOptions, report: Report): Promise<void> {
    return this.jobs.run(async (monitor) => {
      const { source, documents } = await readNotes(from, options, monitor);
      await this.library.current().addSource(source, documents);
    }, report);
  }

  /** Reads the project's only file again. Nothing may have been done with its notes yet. */
  reread(from: DataSource, options: ReadOptions, report: Report): Promise<void> {
    return this.jobs.run(async (monitor) => {
      await this.library.current().replace(await firstRecords(from, options, false, monitor));
    }, report);
  }
}
