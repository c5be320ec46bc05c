/** Tells whether the open GPU is right, from a small trial whose answer the CPU has given. */
import * as tf from '@tensorflow/tfjs';
import { openCpu } from '../cpu/open.ts';
import { DeviceFault, NotFiniteError } from '../faults.ts';
import type { DeviceHost } from '../host.ts';
import { agrees, trialAnswer } from '../trial.ts';
import type { GpuBackend } from './backend.ts';
import { USE_THE_CPU } from './faults.ts';

/** Products and attention each take more than one tile. */
const SHAPE = { width: 64, heads: 2, lengths: [45, 22] };

export class GpuCheck {
  private rounds = 0;
  /** How many passes the GPU had run when it was last found right. */
  private checked = -1;

  private constructor(
    private readonly gpu: GpuBackend,
    private readonly truth: Float32Array,
  ) {}

  /** Nothing else may compute meanwhile. */
  static async prepare(host: DeviceHost): Promise<GpuCheck> {
    const [name, gpu] = [tf.getBackend(), tf.backend() as GpuBackend];
    const cpu = await openCpu(host, { threads: 1 });
    try {
      return new GpuCheck(gpu, await trialAnswer(SHAPE));
    } finally {
      cpu.close();
      await tf.setBackend(name);
    }
  }

  /** Throws if the GPU is wrong now, or if any work so far has failed. */
  async run(): Promise<void> {
    if (this.gpu.dispatches === this.checked) return;
    // A GPU that has stopped writing would otherwise pass, with the last answer still in its buffer.
    const factor = 2 ** (this.rounds++ % 8);
    const reading = trialAnswer(SHAPE, factor);
    const { dispatches } = this.gpu;
    const answer = await reading.catch((error: unknown) => {
      if (!(error instanceof NotFiniteError)) throw error;
    });
    if (!answer || !agrees({ answer: answer.map((x) => x / factor) }, { answer: this.truth })) {
      throw new DeviceFault('wrong', `The graphics card gives wrong answers; ${USE_THE_CPU}`);
    }
    this.checked = dispatches;
  }
}
