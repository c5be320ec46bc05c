/** Points in clusters. Distances to the clusters' means come from dot products, so width costs nothing. */
import type { Gram } from './gram.ts';

export class Partition {
  readonly clusters: Int32Array;
  readonly sizes: Int32Array;
  /** For each cluster, every point's dot product with the sum of its members. */
  private readonly sums: Float64Array[];
  /** The squared length of each cluster's sum. */
  private readonly squares: Float64Array;

  /** @param clusters Each point's, from 0. Every cluster up to the last has a point. */
  constructor(
    readonly gram: Gram,
    clusters: ArrayLike<number>,
  ) {
    this.clusters = Int32Array.from(clusters);
    const count = this.clusters.reduce((a, b) => Math.max(a, b)) + 1;
    this.sizes = new Int32Array(count);
    this.squares = new Float64Array(count);
    this.sums = Array.from({ length: count }, () => new Float64Array(gram.length));
    this.clusters.forEach((cluster, point) => this.count(point, cluster, 1));
  }

  /** Squared, from a point to a cluster's mean. */
  distance(point: number, cluster: number): number {
    const size = this.sizes[cluster];
    const own = this.gram[point][point];
    const toMean = own - (2 * this.sums[cluster][point]) / size + this.squares[cluster] / size ** 2;
    return Math.max(toMean, 0);
  }

  /** The squared distances from each point to its own cluster's mean, summed. */
  get inertia(): number {
    let sum = 0;
    this.clusters.forEach((cluster, point) => (sum += this.distance(point, cluster)));
    return sum;
  }

  /** The dot products of the clusters' means. */
  get means(): Gram {
    const { clusters, sizes } = this;
    return this.sums.map((sums, a) => {
      const row = new Float64Array(sizes.length);
      clusters.forEach((b, point) => (row[b] += sums[point] / (sizes[a] * sizes[b])));
      return row;
    });
  }

  move(point: number, to: number): void {
    this.count(point, this.clusters[point], -1);
    this.count(point, to, 1);
    this.clusters[point] = to;
  }

  private count(point: number, cluster: number, sign: 1 | -1): void {
    const [sums, row] = [this.sums[cluster], this.gram[point]];
    this.squares[cluster] += 2 * sign * sums[point] + row[point];
    this.sizes[cluster] += sign;
    for (let i = 0; i < row.length; i++) sums[i] += sign * row[i];
  }
}
