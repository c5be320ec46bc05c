/** k-means: starts by k-means++, then Hartigan's moves, which end where Lloyd's would also stop. */
import type { Random } from '../random.ts';
import { squaredDistances, type Gram } from './gram.ts';
import { Partition } from './partition.ts';

const STARTS = 3;
const MOST_SWEEPS = 100;
/** A smaller gain is rounding, and could send a point to and fro for ever. */
const LEAST_GAIN = 1e-12;

/** The best of a few starts. `k` is at most the number of points. */
export function kMeans(gram: Gram, k: number, random: Random): Partition {
  const tried = Array.from({ length: STARTS }, () => {
    const partition = new Partition(gram, startingClusters(gram, k, random));
    for (let left = MOST_SWEEPS; left > 0 && sweep(partition);) left--;
    return partition;
  });
  return tried.reduce((best, each) => (each.inertia < best.inertia ? each : best));
}

function startingClusters(gram: Gram, k: number, random: Random): Int32Array {
  const clusters = new Int32Array(gram.length);
  const nearest = new Float64Array(gram.length).fill(Infinity);
  const seeds: number[] = [];
  while (seeds.length < k) {
    // The first to arrive in a race of exponential clocks is drawn in proportion to its rate.
    const arrivals = nearest.map((square, point) => {
      const wait = -Math.log1p(-random.uniform());
      return seeds.includes(point) ? Infinity : wait / (seeds.length ? square + LEAST_GAIN : 1);
    });
    const seed = arrivals.indexOf(arrivals.reduce((a, b) => Math.min(a, b)));
    squaredDistances(gram, seed).forEach((square, point) => {
      if (square < nearest[point] || point === seed) {
        [nearest[point], clusters[point]] = [square, seeds.length];
      }
    });
    seeds.push(seed);
  }
  return clusters;
}

/** Moves each point to the cluster where it adds least to the inertia. Says whether any moved. */
function sweep(partition: Partition): boolean {
  const { clusters, sizes } = partition;
  let moved = false;
  clusters.forEach((own, point) => {
    if (sizes[own] === 1) return;
    let best = own;
    let least = (partition.distance(point, own) * sizes[own]) / (sizes[own] - 1) - LEAST_GAIN;
    for (let other = 0; other < sizes.length; other++) {
      const cost = (partition.distance(point, other) * sizes[other]) / (sizes[other] + 1);
      if (other !== own && cost < least) [best, least] = [other, cost];
    }
    if (best === own) return;
    partition.move(point, best);
    moved = true;
  });
  return moved;
}
