import type { ComputerReport } from '../../plan/report.ts';
import { readSetting, saveSetting } from '../../store/settings.ts';
import { call, session } from '../connection.ts';
import { Job } from '../job.svelte.ts';
import { options } from '../train/options.svelte.ts';

class Computer {
  readonly job = new Job();
  report = $state.raw<ComputerReport>();

  /** What the engine last did about a fault, until the user dismisses it. */
  recovery = $state<string>();

  /** The one that the next job will run on. */
  device = $derived.by(() => {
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

session.onDevice = ({ device, message }) => {
  computer.device = Promise.resolve(device);
  if (message) computer.recovery = message;
};
