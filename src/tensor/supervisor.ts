/**
 * Keeps a working device under the engine. Work that meets a fault is done again: in smaller
 * batches, on the device opened afresh, or on the CPU.
 */
import { UserError } from '../errors.ts';
import { batchShare, distrustGpu, openDevice, setBatchShare } from './device.ts';
import { faultOf, type DeviceFault, type FaultKind } from './faults.ts';
import type { DeviceHost, OpenDevice } from './host.ts';
import type { DeviceInfo, DeviceOptions, Recovery } from './options.ts';
import { GpuCheck } from './webgpu/check.ts';

/** Each cut leaves a quarter of the batch. The CPU's smallest is 64 tokens, or one window. */
const CUT = 4;
const SMALLEST_SHARE = { webgpu: 1 / 4, cpu: 1 / 16 };

const CAUSES: Record<FaultKind, string> = {
  lost: 'The graphics card stopped responding',
  memory: 'Memory ran short',
  refused: 'The graphics card refused its work',
  wrong: 'The graphics card gave a wrong answer to a check',
  doubtful: 'The graphics card gave a result that cannot be right',
  thread: 'A CPU thread failed',
};

export interface Attempt {
  /** A sentence for each fault that the work has met so far. */
  readonly setbacks: readonly string[];
  /** Throws unless what has been computed until now can be believed. */
  verify(): Promise<void>;
}

export class Supervisor {
  info!: DeviceInfo;
  /** Undefined while the device changes, and if that has failed. */
  private device: OpenDevice | undefined;
  private check: GpuCheck | undefined;
  private readonly running = new Set<Promise<unknown>>();
  private readonly owners = new Set<() => void>();
  /** Counts recoveries, so that work which failed together is answered by one. */
  private recoveries = 0;
  private recovering: Promise<unknown> | undefined;
  private closed = false;

  private constructor(
    private readonly host: DeviceHost,
    private readonly options: DeviceOptions,
  ) {}

  static async open(host: DeviceHost, options: DeviceOptions): Promise<Supervisor> {
    const supervisor = new Supervisor(host, options);
    setBatchShare(1);
    try {
      await supervisor.start(options.device);
    } catch (error) {
      const fault = faultOf(error);
      if (!fault || supervisor.info?.kind !== 'webgpu') throw fault ?? error;
      await supervisor.leaveGpu(fault);
    }
    return supervisor;
  }

  /**
   * Runs `work` until it gives a result that can be believed, or nothing is left to try.
   * It must make its tensors itself, or through an owner, and must not wait for another attempt.
   */
  async attempt<T>(work: (attempt: Attempt) => Promise<T>): Promise<T> {
    const [setbacks, met, share]: [string[], FaultKind[], number] = [[], [], batchShare()];
    for (;;) {
      while (this.recovering) await this.recovering;
      if (this.closed) throw new UserError('The engine is closed; open a new one.');
      if (!this.device) {
        await this.alone(() => this.start('cpu'));
        continue;
      }
      const { recoveries } = this;
      const running = this.verified(work, setbacks);
      this.running.add(running);
      try {
        return await running.finally(() => this.running.delete(running));
      } catch (error) {
        const fault = faultOf(error);
        if (!fault || this.closed) throw fault ?? error;
        if (recoveries !== this.recoveries) continue;
        this.recoveries++;
        const setback = await this.recover(fault, met, share);
        if (!setback) throw fault;
        setbacks.push(setback);
        met.push(fault.kind);
      }
    }
  }

  /**
   * @param release Is called each time before the device closes, to let go of the tensors on it.
   * @returns A function that ends this.
   */
  own(release: () => void): () => void {
    this.owners.add(release);
    return () => void this.owners.delete(release);
  }

  close(): void {
    this.closed = true;
    this.stop();
    setBatchShare(1);
  }

  private async verified<T>(
    work: (attempt: Attempt) => Promise<T>,
    setbacks: readonly string[],
  ): Promise<T> {
    const { check } = this;
    const verify = async (): Promise<void> => check?.run();
    let result: T;
    try {
      result = await work({ setbacks, verify });
    } catch (error) {
      // A GPU's fault can show as any error. One that is named already needs no second opinion.
      const { kind = 'doubtful' } = faultOf(error) ?? {};
      if (kind === 'doubtful' && !this.closed) await verify();
      throw error;
    }
    await verify();
    return result;
  }

  /**
   * Says what was done, if there was anything to do.
   * @param met The faults that this work has recovered from
   * @param first The share of a batch that it began with
   */
  private async recover(
    fault: DeviceFault,
    met: readonly FaultKind[],
    first: number,
  ): Promise<string | undefined> {
    const { kind } = fault;
    const canCut = batchShare() > SMALLEST_SHARE[this.info.kind];
    if (this.info.kind === 'webgpu') {
      // A long submission is the usual reason for a reset, so smaller batches may prevent that too.
      const isWorthRetrying = canCut && (kind === 'lost' || kind === 'memory');
      return this.alone(async () => {
        if (!isWorthRetrying || !(await this.restartGpu())) return this.leaveGpu(fault);
        setBatchShare(batchShare() / CUT);
        return this.tell(
          `${CAUSES[kind]}, so Bedside restarted the card and took smaller batches.`,
        );
      });
    }
    if (kind === 'memory' && canCut) {
      setBatchShare(batchShare() / CUT);
      return this.tell(`${CAUSES[kind]}, so Bedside took smaller batches.`);
    }
    if (kind === 'thread' && !met.includes(kind)) {
      await this.alone(() => this.start('cpu'));
      return this.tell(`${CAUSES[kind]}, so Bedside restarted its threads.`);
    }
    // What did not help is undone, so that one bad input does not slow all later work.
    if (kind === 'memory') setBatchShare(first);
    if (kind === 'doubtful' && met.includes(kind) && (await this.alone(() => this.restartGpu()))) {
      setBatchShare(first);
      this.tell('The CPU did no better, so Bedside went back to the graphics card.');
    }
    return undefined;
  }

  private restartGpu(): Promise<boolean> {
    return this.start('webgpu').then(
      () => true,
      () => false,
    );
  }

  private async leaveGpu({ kind }: DeviceFault): Promise<string> {
    if (kind === 'wrong') await distrustGpu(this.host.memo, this.info);
    await this.start('cpu');
    setBatchShare(1);
    return this.tell(`${CAUSES[kind]}, so Bedside went on with the CPU.`);
  }

  private tell(message: string): string {
    const recovery: Recovery = { message, device: this.info };
    this.host.onRecovery?.(recovery);
    return message;
  }

  /** Changes the device once the work on it has ended, and holds new work back meanwhile. */
  private alone<T>(change: () => Promise<T>): Promise<T> {
    const changed = Promise.allSettled([this.recovering, ...this.running])
      .then(change)
      .catch((error: unknown) => {
        throw faultOf(error) ?? error;
      });
    const ended = Promise.allSettled([changed]).then(() => {
      if (this.recovering === ended) this.recovering = undefined;
    });
    this.recovering = ended;
    return changed;
  }

  /** A GPU is checked each time, whoever chose it: a driver can change under a remembered verdict. */
  private async start(device: DeviceOptions['device']): Promise<void> {
    this.stop();
    if (this.closed) return;
    const opened = await openDevice(this.host, { ...this.options, device });
    [this.device, this.info] = [opened, opened.info];
    try {
      if (opened.info.kind === 'webgpu') this.check = await GpuCheck.prepare(this.host);
      await this.check?.run();
    } catch (error) {
      this.stop();
      throw error;
    }
    if (this.closed) this.stop();
  }

  private stop(): void {
    for (const release of this.owners) release();
    this.device?.close();
    this.device = this.check = undefined;
  }
}
