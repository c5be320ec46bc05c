/** The graph that joins two notes when their cosine is among the highest. */
import type { Gram } from './gram.ts';

const PERCENTILES = [90, 95, 98, 99];
/** Over the whole graph, the percentile alone would fix the mean degree. */
const LARGEST_COMPONENTS = 3;

export interface GraphStructure {
  readonly percentile: number;
  /** The cosine from which two notes are joined. */
  readonly threshold: number;
  /** A note that is joined to none counts as one. */
  readonly components: number;
  /** Those notes. */
  readonly isolated: number;
  /** Within the three largest components. */
  readonly meanDegree: number;
}

export function graphStructures(gram: Gram): GraphStructure[] {
  const pairs = new Float64Array((gram.length * (gram.length - 1)) / 2);
  gram.forEach((row, i) => pairs.set(row.subarray(0, i), (i * (i - 1)) / 2));
  pairs.sort();
  return PERCENTILES.map((percentile) => {
    const rank = (percentile / 100) * (pairs.length - 1);
    const [below, above] = [pairs[Math.floor(rank)], pairs[Math.ceil(rank)]];
    const threshold = below + (rank % 1) * (above - below);
    const all = componentsOf(gram, threshold).sort((a, b) => b.size - a.size);
    const largest = all.slice(0, LARGEST_COMPONENTS);
    const total = (of: keyof Component): number => largest.reduce((sum, own) => sum + own[of], 0);
    return {
      percentile,
      threshold,
      components: all.length,
      isolated: all.filter(({ size }) => size === 1).length,
      meanDegree: total('degrees') / total('size'),
    };
  });
}

interface Component {
  readonly size: number;
  readonly degrees: number;
}

function componentsOf(gram: Gram, threshold: number): Component[] {
  const reached = new Uint8Array(gram.length);
  return gram.flatMap((_, first) => {
    if (reached[first]) return [];
    reached[first] = 1;
    const members = [first];
    let degrees = 0;
    // The list grows as it is walked.
    for (const i of members) {
      const row = gram[i];
      for (let j = 0; j < row.length; j++) {
        if (row[j] < threshold || j === i) continue;
        degrees++;
        if (!reached[j]) members.push(j);
        reached[j] = 1;
      }
    }
    return { size: members.length, degrees };
  });
}
