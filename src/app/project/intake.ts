/** Notes coming in from files: as a new project, or as more notes for the open one. */
import type { ReadOptions } from '../../data/document.ts';
import type { DataSource, TablePreview } from '../../data/read.ts';
import type { ProjectInfo } from '../../store/records.ts';
import { withTestSet } from '../../store/test-set.ts';
import type { Jobs } from '../worker/jobs.ts';
import type { Report } from '../worker/protocol.ts';
import type { Library, NewProject } from './library.ts';
import { putNotes } from './open-project.ts';
import { previewNotes, readNotes } from './read-notes.ts';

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
    return this.jobs.run(async (monitor) => {
      const { source, documents } = await readNotes(from, options, monitor);
      return this.library.create(project, [
        { kind: 'sources', key: 0, value: { ...source, demo: project.demo } },
        ...putNotes(withTestSet(documents, []), 0),
      ]);
    }, report);
  }

  add(from: DataSource, options: ReadOptions, report: Report): Promise<void> {
    return this.jobs.run(async (monitor) => {
      const { source, documents } = await readNotes(from, options, monitor);
      await this.library.current().addSource(source, documents);
    }, report);
  }
}
