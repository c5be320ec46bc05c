import type { ComputerReport } from '../../plan/report.ts';
import { readSetting, saveSetting } from '../../store/settings.ts';
import { call } from '../connection.ts';
import { Job } from '../job.svelte.ts';
import { options } from '../train/options.svelte.ts';

class Computer {
  readonly job = new Job();
  report = $state.raw<ComputerReport>();

  /** The one that the next job will run on. */
  readonly device = $derived.by(() => {
    // A new test may change what `auto` takes.
    void this.report;
    const chosen = options.device;
    return call((service) => service.computer.device(chosen));
  });

  async restore(): Promise<void> {
    this.report = await readSetting('computer');
  }

  test(): Promise<boolean> {
    return this.job.run(async (progress) => {
      const report = await call((service) => service.computer.test(options.device, progress));
      await saveSetting('computer', report);
      this.report = report;
    });
  }
}

export const computer = new Computer();
