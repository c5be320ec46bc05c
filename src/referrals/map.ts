/** Past cases near a new one, and a flat map of them. Embeddings are of unit length. */
import { Random } from '../random.ts';

type Vector = readonly number[];

export interface Near {
  readonly index: number;
  /** The cosine. */
  readonly similarity: number;
}

/** Only this many cases are laid out, since that costs their square. The rest are placed among them. */
const LANDMARKS = 1000;
const GRAPH_NEIGHBOURS = 15;
const PLACING_NEIGHBOURS = 3;
const EPOCHS = 300;

/** The nearest first. */
export function nearest(query: Vector, among: readonly Vector[], most: number): Near[] {
  const best: Near[] = [];
  for (let index = 0; index < among.length; index++) {
    const other = among[index];
    let similarity = 0;
    for (let i = 0; i < query.length; i++) similarity += query[i] * other[i];
    if (best.length === most && similarity <= best[most - 1].similarity) continue;
    best.splice(best.findLastIndex((each) => each.similarity >= similarity) + 1, 0, {
      index,
      similarity,
    });
    best.length = Math.min(best.length, most);
  }
  return best;
}

/**
 * Among its nearest neighbours, the nearer weighing more. A case can resemble two clusters, and then
 * lies between them.
 * @param points x and y in turn
 */
export function placeAmong(neighbours: readonly Near[], points: Float32Array): [number, number] {
  let [x, y, total] = [0, 0, 0];
  for (const { index, similarity } of neighbours.slice(0, PLACING_NEIGHBOURS)) {
    const weight = 1 / Math.max(1 - similarity, 1e-6) ** 2;
    x += weight * points[2 * index];
    y += weight * points[2 * index + 1];
    total += weight;
  }
  return [x / total, y / total];
}

/**
 * The x and y of each vector in turn, by UMAP. The same vectors always give the same map.
 * @param breathe is awaited between small pieces of work
 */
export async function layOut(
  vectors: readonly Vector[],
  breathe: () => Promise<void>,
  mostLandmarks = LANDMARKS,
): Promise<Float32Array> {
  const random = new Random(0);
  const chosen = random.shuffled([...vectors.keys()]).slice(0, mostLandmarks);
  const landmarks = chosen.map((index) => vectors[index]);
  const laid = await project(landmarks, random, breathe);
  const slots = new Map(chosen.map((index, slot) => [index, slot]));
  const points = new Float32Array(2 * vectors.length);
  for (const [index, vector] of vectors.entries()) {
    const slot = slots.get(index);
    if (slot !== undefined) points.set(laid.subarray(2 * slot, 2 * slot + 2), 2 * index);
    else {
      points.set(placeAmong(nearest(vector, landmarks, PLACING_NEIGHBOURS), laid), 2 * index);
      await breathe();
    }
  }
  return points;
}

async function project(
  vectors: readonly Vector[],
  random: Random,
  breathe: () => Promise<void>,
): Promise<Float32Array> {
  // UMAP needs a graph, and so few points have none.
  if (vectors.length < 4) return Float32Array.from(vectors.flatMap((_, i) => [i, i % 2]));
  const nNeighbors = Math.min(GRAPH_NEIGHBOURS, vectors.length - 1);
  const graph: Near[][] = [];
  for (const vector of vectors) {
    graph.push(nearest(vector, vectors, nNeighbors));
    await breathe();
  }
  const { UMAP } = await import('umap-js');
  const umap = new UMAP({
    nNeighbors,
    nEpochs: EPOCHS,
    minDist: 0.8,
    random: () => random.uniform(),
  });
  umap.setPrecomputedKNN(
    graph.map((near) => near.map(({ index }) => index)),
    graph.map((near) => near.map(({ similarity }) => Math.max(1 - similarity, 0))),
  );
  for (let left = umap.initializeFit(vectors as number[][]); left > 0; left--) {
    umap.step();
    await breathe();
  }
  return Float32Array.from(lyingFlat(umap.getEmbedding()).flat());
}

/** Turned so that its long axis runs across, as a screen's does. */
function lyingFlat(points: readonly Vector[]): number[][] {
  const mean = (of: (point: Vector) => number): number =>
    points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const covariance = (a: number, b: number): number =>
    mean((point) => point[a] * point[b]) - mean((point) => point[a]) * mean((point) => point[b]);
  const angle = Math.atan2(2 * covariance(0, 1), covariance(0, 0) - covariance(1, 1)) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return points.map(([x, y]) => [x * cos + y * sin, y * cos - x * sin]);
}
