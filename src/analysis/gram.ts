/** Every pair's dot product. All the measures of a set of embeddings are read from this one table. */
import { dot } from '../train/logistic-math.ts';

/** Is awaited between small pieces of work, and may throw to stop it. */
export type Breathe = () => Promise<void>;

/** Between unit vectors, cosines. In 64 bits, since some encoders put every pair above 0.99. */
export type Gram = readonly Float64Array[];

export async function gramOf(
  vectors: readonly ArrayLike<number>[],
  breathe: Breathe,
): Promise<Gram> {
  const gram = vectors.map(() => new Float64Array(vectors.length));
  for (const [i, vector] of vectors.entries()) {
    for (let j = 0; j <= i; j++) gram[i][j] = gram[j][i] = dot(vector, vectors[j]);
    await breathe();
  }
  return gram;
}

/** The squared distances from one point to each. */
export function squaredDistances(gram: Gram, from: number): Float64Array {
  const row = gram[from];
  const squares = new Float64Array(row.length);
  for (let i = 0; i < row.length; i++)
    squares[i] = Math.max(row[from] + gram[i][i] - 2 * row[i], 0);
  return squares;
}
