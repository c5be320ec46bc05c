/** Times on the open device, for any task, method and base model. */
import type { Document } from '../data/document.ts';
import { methodNamed, parseOptions, taskOptions, type TaskName } from '../tasks/options.ts';
import { precisionFor } from '../tasks/precision.ts';
import type { DeviceHost } from '../tensor/host.ts';
import type { DeviceInfo, DeviceOptions, Precision } from '../tensor/options.ts';
import { classifySeconds, ratesOf } from './classify.ts';
import { conceptSeconds } from './concepts.ts';
import type { Speeds } from './costs.ts';
import { deviceSpeed } from './measure.ts';
import { qaSeconds } from './qa.ts';
import { relationSeconds } from './relations.ts';
import type { Rates } from './report.ts';
import type { Shape } from './shape.ts';
import { triageSeconds } from './triage.ts';

type Options = Record<string, unknown>;
type Timing = (
  documents: readonly Document[],
  options: Options,
  shape: Shape,
  speeds: Speeds,
) => number | null;

const TIMINGS: Partial<Record<TaskName, Timing>> = {
  classify: (documents, options, ...on) =>
    classifySeconds(documents, parseOptions(taskOptions.classify, options), ...on),
  concepts: (documents, options, ...on) =>
    conceptSeconds(documents, parseOptions(taskOptions.concepts, options), ...on),
  relations: (documents, options, ...on) =>
    relationSeconds(documents, parseOptions(taskOptions.relations, options), ...on),
  triage: (documents, options, ...on) =>
    triageSeconds(documents, parseOptions(taskOptions.triage, options), ...on),
  qa: (documents, options, ...on) =>
    qaSeconds(documents, parseOptions(taskOptions.qa, options), ...on),
};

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
    options: Options,
    shape: Shape,
  ): Promise<number | undefined | null> {
    const timing = TIMINGS[task];
    if (!timing) return null;
    const speeds = await this.speeds(shape, parseOptions(taskOptions[task], options).method);
    return speeds && timing(documents, options, shape, speeds);
  }

  /** With a method's default options. */
  async rates(shape: Shape, method: string): Promise<Rates | undefined> {
    const speeds = await this.speeds(shape, method);
    return speeds && ratesOf(speeds, shape, parseOptions(taskOptions.classify, { method }));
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
