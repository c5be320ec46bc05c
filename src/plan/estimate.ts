/** Times on the open device, for any task, method and base model. */
import type { Document } from '../data/document.ts';
import type { Speeds } from '../tasks/costs.ts';
import { methodNamed, parseTaskOptions, type TaskName } from '../tasks/options.ts';
import { precisionFor } from '../tasks/precision.ts';
import { loadTask } from '../tasks/registry.ts';
import type { DeviceHost } from '../tensor/host.ts';
import type { DeviceInfo, DeviceOptions, Precision } from '../tensor/options.ts';
import { deviceSpeed } from './measure.ts';
import { ratesOf } from './rates.ts';
import type { Rates } from './report.ts';
import type { Shape } from './shape.ts';

/** Its times and speeds are undefined on a software adapter, which is too slow to time. */
export class Estimator {
  constructor(
    private readonly host: DeviceHost,
    readonly device: DeviceInfo,
    private readonly precision: DeviceOptions['precision'],
  ) {}

  /** Null for a task that cannot tell. */
  async runSeconds(
    task: TaskName,
    documents: readonly Document[],
    given: Record<string, unknown>,
    shape: Shape,
  ): Promise<number | undefined | null> {
    const code = await loadTask(task);
    if (!code.seconds) return null;
    const options = parseTaskOptions(task, given);
    const speeds = await this.speeds(shape, options.method);
    return speeds && code.seconds(documents, options, shape, speeds);
  }

  /** With a method's default options. */
  async rates(shape: Shape, method: string): Promise<Rates | undefined> {
    const speeds = await this.speeds(shape, method);
    return speeds && ratesOf(speeds, shape, parseTaskOptions('classify', { method }));
  }

  precisionOf({ precision: usual }: Shape): Precision {
    return precisionFor(this.device, this.precision, usual);
  }

  async speeds(shape: Shape, method: string): Promise<Speeds | undefined> {
    const { host, device } = this;
    const frozen = await deviceSpeed(host, device, this.precisionOf(shape));
    // Only trained weights need the second, which may take another trial.
    const f32 =
      methodNamed(method).adapter === 'full' ? await deviceSpeed(host, device, 'f32') : frozen;
    return frozen && f32 ? { frozen, f32 } : undefined;
  }
}
