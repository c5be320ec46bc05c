import type { Rates } from '../../plan/report.ts';
import type { Shape } from '../../plan/shape.ts';
import type { DeviceOptions } from '../../tensor/options.ts';
import type { StoredBase } from './bases.ts';
import type { Offers } from './checkpoint-server.ts';
import type { BaseStatus, Report } from './protocol.ts';
import type { Workbench } from './workbench.ts';

export class ModelsService {
  constructor(private readonly bench: Workbench) {}

  status(name: string): Promise<BaseStatus> {
    return this.bench.bases.status(name);
  }

  stored(): Promise<StoredBase[]> {
    return this.bench.bases.list();
  }

  offers(likely: readonly string[]): Promise<Offers> {
    return this.bench.bases.server.offers(likely);
  }

  /** Each is undefined on a software adapter, which is too slow to time. */
  rates(
    shapes: readonly Shape[],
    method: string,
    device: DeviceOptions,
  ): Promise<(Rates | undefined)[]> {
    return this.bench.jobs.run(async () => {
      const estimator = await this.bench.estimator(device);
      const rates = [];
      for (const shape of shapes) rates.push(await estimator.rates(shape, method));
      return rates;
    });
  }

  download(name: string, report: Report): Promise<void> {
    return this.bench.jobs.run(async (monitor) => {
      await this.bench.bases.require(name, monitor);
    }, report);
  }

  stock(name: string): Promise<boolean> {
    return this.bench.bases.stock(name);
  }

  addFolder(name: string, files: File[], report: Report): Promise<void> {
    return this.bench.jobs.run(
      async (monitor) => void (await this.bench.bases.addFolder(name, files, monitor)),
      report,
    );
  }

  remove(name: string, hash: string): Promise<void> {
    return this.bench.jobs.run(async () => {
      // The engine holds on to the files that it last used, and with them their room on the disk.
      this.bench.closeEngine();
      await this.bench.bases.remove(name, hash);
    });
  }
}
