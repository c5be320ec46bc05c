/** How well points fall into clusters, by Euclidean distance, as scikit-learn defines each score. */
import { squaredDistances } from './gram.ts';
import { Partition } from './partition.ts';

export interface ClusterScores {
  readonly k: number;
  /** From -1 to 1. Higher is better. */
  readonly silhouette: number;
  /** Lower is better. */
  readonly daviesBouldin: number;
  /** Higher is better. */
  readonly calinskiHarabasz: number;
}

/** A squared distance under this is rounding. */
const TOUCHING = 1e-12;

/** There must be two clusters or more, and more points than clusters. */
export function scoreClusters(partition: Partition): ClusterScores {
  return {
    k: partition.sizes.length,
    silhouette: silhouette(partition),
    daviesBouldin: daviesBouldin(partition),
    calinskiHarabasz: calinskiHarabasz(partition),
  };
}

function silhouette({ gram, clusters, sizes }: Partition): number {
  let sum = 0;
  clusters.forEach((own, point) => {
    if (sizes[own] === 1) return;
    const squares = squaredDistances(gram, point);
    const totals = new Float64Array(sizes.length);
    for (let i = 0; i < squares.length; i++) totals[clusters[i]] += Math.sqrt(squares[i]);
    const inside = totals[own] / (sizes[own] - 1);
    const outside = Math.min(
      ...totals.map((total, i) => (i === own ? Infinity : total / sizes[i])),
    );
    sum += (outside - inside) / Math.max(inside, outside) || 0;
  });
  return sum / clusters.length;
}

function daviesBouldin(partition: Partition): number {
  const { clusters, sizes, means } = partition;
  const radii = new Float64Array(sizes.length);
  clusters.forEach((own, point) => {
    radii[own] += Math.sqrt(partition.distance(point, own)) / sizes[own];
  });
  const worst = radii.map((radius, a) => {
    const overlaps = squaredDistances(means, a).map((square, b) =>
      square < TOUCHING ? 0 : (radius + radii[b]) / Math.sqrt(square),
    );
    return Math.max(...overlaps);
  });
  return worst.reduce((a, b) => a + b) / sizes.length;
}

function calinskiHarabasz({ gram, sizes, inertia }: Partition): number {
  if (inertia < TOUCHING * gram.length) return 1;
  const total = new Partition(gram, new Int32Array(gram.length)).inertia;
  return ((total - inertia) / (sizes.length - 1)) * ((gram.length - sizes.length) / inertia);
}
