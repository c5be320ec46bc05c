import type { BaseStatus } from './protocol.ts';
import type { Workbench } from './workbench.ts';

export class ModelsService {
  constructor(private readonly bench: Workbench) {}

  status(name: string): Promise<BaseStatus> {
    return this.bench.bases.status(name);
  }

  addFolder(name: string, files: File[]): Promise<void> {
    return this.bench.jobs.run(() => this.bench.bases.addFolder(name, files));
  }
}
