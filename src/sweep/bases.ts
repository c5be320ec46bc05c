/** Keeps a sweep's base models loaded, so that trials can take turns among them. */
import { sum } from '../numbers.ts';
import { weightsOf } from '../plan/shape.ts';
import type { Lease } from '../tasks/checkpoints.ts';
import { OtherSweepError } from './plan.ts';
import type { Sweep } from './record.ts';
import type { Trainer } from './trial.ts';

/** Past this many weights in their blocks, those held make way for the next. Two BERTs are under it. */
const MOST_WEIGHTS = 200e6;

export class HeldBases {
  private readonly leases = new Map<string, Lease>();
  /** So that a model which is out of reach is asked for once, and not by each of its trials. */
  private readonly failures = new Map<string, unknown>();

  /** @param known Those that earlier trials used. It grows as others load. */
  constructor(
    private readonly engine: Trainer,
    public known: Sweep['bases'],
  ) {}

  /** Readies a base model, and says how many blocks it has. */
  async depthOf(name: string): Promise<number> {
    if (this.failures.has(name)) throw this.failures.get(name);
    const { checkpoint } = this.leases.get(name) ?? (await this.load(name));
    const base = { name, hash: await checkpoint.source.hash(), precision: checkpoint.precision };
    const earlier = this.known.find((each) => each.name === name);
    if (!earlier) this.known = [...this.known, base];
    else if (earlier.hash !== base.hash) throw new OtherSweepError(`weights for ${name}`);
    else if (earlier.precision !== base.precision) {
      throw new OtherSweepError(`arithmetic (${earlier.precision}) for ${name}`);
    }
    return checkpoint.config.layers;
  }

  release(): void {
    for (const lease of this.leases.values()) lease.release();
    this.leases.clear();
  }

  private async load(name: string): Promise<Lease> {
    const weights = sum(
      [...this.leases.values()].map(({ checkpoint }) => checkpoint.config),
      weightsOf,
    );
    if (weights > MOST_WEIGHTS) this.release();
    try {
      const lease = await this.engine.hold(name);
      this.leases.set(name, lease);
      return lease;
    } catch (error) {
      this.failures.set(name, error);
      throw error;
    }
  }
}
