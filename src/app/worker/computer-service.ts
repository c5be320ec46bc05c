import type { ComputerReport } from '../../plan/report.ts';
import type { DeviceInfo, DeviceOptions } from '../../tensor/options.ts';
import { heedStop } from './jobs.ts';
import type { Report } from './protocol.ts';
import type { DeviceNews, Workbench } from './workbench.ts';

export class ComputerService {
  constructor(private readonly bench: Workbench) {}

  device(device: DeviceOptions): Promise<DeviceInfo> {
    return this.bench.jobs.run(async () => (await this.bench.engine(device)).device);
  }

  watch(onDevice: (news: DeviceNews) => void): void {
    this.bench.onDevice = onDevice;
  }

  test({ threads }: DeviceOptions, report: Report): Promise<ComputerReport> {
    return this.bench.jobs.run(async ({ onProgress, signal }) => {
      const { testComputer } = await import('../../plan/measure.ts');
      this.bench.closeEngine();
      return testComputer(this.bench.host, threads, (fraction) => {
        onProgress({ stage: 'testing', fraction });
        return heedStop(signal);
      });
    }, report);
  }
}
