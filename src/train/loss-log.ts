import * as tf from '@tensorflow/tfjs';
import type { Scalar } from '@tensorflow/tfjs';

/** A point on a curve of training. */
export interface Point {
  readonly step: number;
  readonly value: number;
}

/** Sums losses on the device and reads them seldom, because a read stalls a GPU. */
export class LossLog {
  /** Each is the mean since the one before. */
  readonly points: Point[];
  private sum: Scalar | undefined;
  private lastRead = -Infinity;

  constructor(
    private readonly interval: number,
    earlier: readonly Point[] = [],
  ) {
    this.points = [...earlier];
  }

  add(loss: Scalar): void {
    const earlier = this.sum;
    this.sum = tf.keep(earlier ? tf.add<Scalar>(earlier, loss) : loss);
    earlier?.dispose();
  }

  async readIfDue(step: number, force: boolean): Promise<Point | undefined> {
    if (!this.sum || (!force && performance.now() - this.lastRead < this.interval))
      return undefined;
    const [sum] = await this.sum.data();
    this.dispose();
    const point = { step, value: sum / (step - (this.points.at(-1)?.step ?? 0)) };
    this.points.push(point);
    this.lastRead = performance.now();
    return point;
  }

  dispose(): void {
    this.sum?.dispose();
    this.sum = undefined;
  }
}
