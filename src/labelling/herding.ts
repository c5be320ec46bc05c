/**
 * Orders notes by uncertainty and diversity together. Each pick is the doubtful note that brings the
 * most other doubtful notes nearer to a labelled one. With no labels every note is doubtful, so the
 * first picks are typical notes of different kinds.
 */
import { argmax, dot } from '../train/logistic-math.ts';

/** Only the most doubtful notes can be picked, which keeps the work linear in the pool. */
const CANDIDATES = 200;
const PICKS = 50;
/** How fast likeness falls with the cosine. Scores are flat from 2 to 4. */
const SHARPNESS = 2;

/**
 * @param doubts one for each row of the pool, from 0 to 1
 * @param covered notes that need no more labels near them
 * @returns indices into the pool, the most useful first
 */
export function herd(
  pool: readonly Float32Array[],
  doubts: readonly number[],
  covered: readonly Float32Array[],
): number[] {
  if (pool.length === 0) return [];
  const centre = centring([...pool, ...covered]);
  const rows = pool.map(centre);
  const likenessTo = (row: Float32Array): Float32Array =>
    Float32Array.from(rows, (other) => Math.exp(SHARPNESS * (dot(row, other) - 1)));

  const coverage = new Float32Array(rows.length);
  const cover = (likeness: Float32Array): void =>
    likeness.forEach((value, i) => (coverage[i] = Math.max(coverage[i], value)));
  for (const row of covered) cover(likenessTo(centre(row)));

  const candidates = [...rows.keys()]
    .sort((a, b) => doubts[b] - doubts[a])
    .slice(0, CANDIDATES)
    .map((index) => ({ index, likeness: likenessTo(rows[index]) }));
  const order: number[] = [];
  while (order.length < PICKS && candidates.length > 0) {
    const gains = candidates.map(({ index, likeness }) => {
      let gain = 0;
      for (let i = 0; i < likeness.length; i++) {
        gain += doubts[i] * Math.max(likeness[i] - coverage[i], 0);
      }
      return doubts[index] * gain;
    });
    const [best] = candidates.splice(argmax(gains), 1);
    order.push(best.index);
    cover(best.likeness);
  }
  return order;
}

/** Embeddings share a large mean, which would make every note look like every other. */
function centring(rows: readonly Float32Array[]): (row: Float32Array) => Float32Array {
  const mean = new Float64Array(rows[0].length);
  for (const row of rows) for (let i = 0; i < mean.length; i++) mean[i] += row[i] / rows.length;
  return (row) => {
    const centred = row.map((value, i) => value - mean[i]);
    const length = Math.sqrt(dot(centred, centred)) || 1;
    return centred.map((value) => value / length);
  };
}
