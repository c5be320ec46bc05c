/**
 * WebGPU reports errors apart from the work that caused them, and failed work leaves zeros or an
 * older tensor's data. This collects them, so that a read can throw instead.
 */
import { DeviceFault } from '../faults.ts';

export const USE_THE_CPU = 'choose the CPU as the device, or a smaller model.';

/** Running out of memory comes first, because it causes validation errors after it. */
const FILTERS = ['out-of-memory', 'internal', 'validation'] as const;

export class Faults {
  private loss: Error | undefined;
  /** The first fault stands for good: any tensor made since may be wrong. */
  private first: Promise<Error | undefined> = Promise.resolve(undefined);

  constructor(private readonly device: GPUDevice) {
    this.watch();
    void device.lost.then(({ message }) => (this.loss = lossError(message)));
  }

  /** Waits for `readBack`, and throws if it or anything submitted so far has failed. */
  async check(readBack: Promise<unknown>): Promise<void> {
    const found = FILTERS.map(async (filter) =>
      explain(filter, await this.device.popErrorScope()),
    ).map((scope) => scope.catch(lossError));
    this.watch();
    // With no error in any scope, only a lost device refuses to map, at times before `lost` says so.
    const refusal = readBack.then(() => undefined, lossError);
    this.first = Promise.all([this.first, ...found, refusal]).then((errors) =>
      errors.find(Boolean),
    );
    const fault = (await this.first) ?? this.loss;
    if (fault) throw fault;
  }

  private watch(): void {
    for (const filter of FILTERS.toReversed()) this.device.pushErrorScope(filter);
  }
}

function explain(filter: GPUErrorFilter, cause: GPUError | null): Error | undefined {
  if (!cause) return undefined;
  return filter === 'out-of-memory'
    ? new DeviceFault('memory', `The graphics card ran out of memory; ${USE_THE_CPU}`, { cause })
    : new DeviceFault('refused', `WebGPU ${filter} error (${cause.message}); ${USE_THE_CPU}`);
}

function lossError(cause: unknown): Error {
  return new DeviceFault('lost', `The graphics card stopped responding; ${USE_THE_CPU}`, { cause });
}
