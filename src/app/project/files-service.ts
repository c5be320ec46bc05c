/** Projects to and from their files. */
import type { ProjectInfo } from '../../store/records.ts';
import type { Jobs } from '../worker/jobs.ts';
import type { Report } from '../worker/protocol.ts';
import { readHeader } from './file/header.ts';
import { readProject, writeProject } from './file/project-file.ts';
import type { Library } from './library.ts';

export class FilesService {
  constructor(
    private readonly library: Library,
    private readonly jobs: Jobs,
  ) {}

  /** @param passphrase empty for none */
  export({ id, name }: ProjectInfo, passphrase: string, report: Report): Promise<Blob> {
    return this.jobs.run(
      async (monitor) =>
        writeProject(name, await this.library.shelfToRead(id), passphrase, monitor),
      report,
    );
  }

  async needsPassphrase(file: File): Promise<boolean> {
    return (await readHeader(file)).header.lock !== undefined;
  }

  /** Always makes a new project, so that nothing is overwritten. */
  import(file: File, passphrase: string, stored: boolean, report: Report): Promise<ProjectInfo> {
    return this.jobs.run(async (monitor) => {
      const { name, records } = await readProject(file, passphrase, monitor);
      monitor.onProgress({ stage: 'saving' });
      return this.library.create({ name, demo: false, stored }, records);
    }, report);
  }
}
