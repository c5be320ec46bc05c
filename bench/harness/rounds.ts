/** How sides take turns, and how a peer's best setting is found. */
import { setTimeout as sleep } from 'node:timers/promises';
import { median } from '../shared/numbers.ts';
import { say, type Settings } from './row.ts';

/** Milliseconds for the last side's threads to stop spinning. */
const SETTLE = 250;
/** A batch size this much slower than the best ends the search. */
const HOPELESS = 1.15;

/** Every reading of each side. The order reverses from round to round, so that drift favours none. */
export async function alternate<Side extends string>(
  { quick }: Settings,
  rounds: number,
  sides: Record<Side, () => Promise<number>>,
): Promise<Record<Side, number[]>> {
  const order = Object.keys(sides) as Side[];
  const readings = {} as Record<Side, number[]>;
  for (let round = 1; round <= (quick ? 1 : rounds); round++) {
    for (const side of round % 2 ? order : order.toReversed()) {
      await sleep(SETTLE);
      (readings[side] ??= []).push(await sides[side]());
    }
    const latest = order.map((side) => `${side} ${readings[side][round - 1].toFixed(1)}`);
    say(`  round ${round}: ${latest.join(', ')}`);
  }
  return readings;
}

/** A row's figures: the medians, and the readings behind them. */
export function medians<Rounds extends Record<'ours' | 'peer', number[]>>(
  rounds: Rounds,
): { ours: number; peer: number; rounds: Rounds } {
  return { ours: median(rounds.ours), peer: median(rounds.peer), rounds };
}

export async function fastest<T>(
  candidates: readonly T[],
  seconds: (candidate: T) => Promise<number>,
  giveUp = Infinity,
): Promise<T> {
  if (candidates.length === 1) return candidates[0];
  let best = { candidate: candidates[0], taken: Infinity };
  for (const candidate of candidates) {
    let taken = await seconds(candidate);
    // One stray reading must not end the search.
    if (taken > giveUp * best.taken) taken = Math.min(taken, await seconds(candidate));
    say(`  peer with ${JSON.stringify(candidate)}: ${taken.toFixed(3)} s`);
    if (taken < best.taken) best = { candidate, taken };
    else if (taken > giveUp * best.taken) break;
  }
  return best.candidate;
}

/** Doubles the size for as long as that may help. */
export async function fastestBatch(
  { quick }: Settings,
  seconds: (batch: number) => Promise<number>,
): Promise<number> {
  const sizes = (quick ? [2] : [1, 2, 4, 8, 16, 32]).map((batch) => ({ batch }));
  return (await fastest(sizes, ({ batch }) => seconds(batch), HOPELESS)).batch;
}
