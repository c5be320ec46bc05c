/** The embeddings nearest to one, and a flat map of them all. They are of unit length. */
import { sum } from '../numbers.ts';
import { Random } from '../random.ts';
import { dot } from '../train/logistic-math.ts';

export type Vector = ArrayLike<number>;

/** Is awaited between small pieces of work, with the share done. It may throw to stop the work. */
export type Advance = (done: number) => Promise<void>;

/** Gives `nearest` for each query in turn. */
type Search = (
  queries: readonly Vector[],
  among: readonly Vector[],
  most: number,
) => Iterable<Near[]> | AsyncIterable<Near[]>;

export interface Near {
  readonly index: number;
  /** The cosine. */
  readonly similarity: number;
}

/** Only this many are laid out, since that costs their square. The rest are placed among them. */
const LANDMARKS = 1000;
const GRAPH_NEIGHBOURS = 15;
const PLACING_NEIGHBOURS = 3;
const EPOCHS = 300;
/** Laying out a landmark takes about as long as placing this many others. */
const LANDMARK_COST = 20;

/** The nearest first. */
export function nearest(query: Vector, among: readonly Vector[], most: number): Near[] {
  return highest(
    among.map((other) => dot(query, other)),
    most,
  );
}

/** The highest first, and of equals the earliest. */
export function highest(similarities: ArrayLike<number>, most: number): Near[] {
  const best: Near[] = [];
  let least = -Infinity;
  for (let index = 0; index < similarities.length; index++) {
    const similarity = similarities[index];
    if (similarity <= least) continue;
    let place = best.length;
    while (place > 0 && best[place - 1].similarity < similarity) place--;
    best.splice(place, 0, { index, similarity });
    if (best.length > most) best.pop();
    if (best.length === most) least = best[most - 1].similarity;
  }
  return best;
}

function* searchPlainly(
  queries: readonly Vector[],
  among: readonly Vector[],
  most: number,
): Generator<Near[]> {
  for (const query of queries) yield nearest(query, among, most);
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

/** The x and y of each vector in turn, by UMAP. The same vectors always give the same map. */
export async function layOut(
  vectors: readonly Vector[],
  advance: Advance,
  mostLandmarks = LANDMARKS,
  search: Search = searchPlainly,
): Promise<Float32Array> {
  const random = new Random(0);
  const order = random.shuffled([...vectors.keys()]);
  const landmarks = order.slice(0, mostLandmarks).map((index) => vectors[index]);
  const others = order.slice(mostLandmarks).map((index) => vectors[index]);
  const share = landmarks.length / (landmarks.length + others.length / LANDMARK_COST);
  const laid = await project(landmarks, random, (done) => advance(share * done), search);
  const points = new Float32Array(2 * vectors.length);
  let slot = 0;
  for (; slot < landmarks.length; slot++)
    points.set(laid.subarray(2 * slot, 2 * slot + 2), 2 * order[slot]);
  for await (const neighbours of search(others, landmarks, PLACING_NEIGHBOURS)) {
    points.set(placeAmong(neighbours, laid), 2 * order[slot++]);
    await advance(share + ((1 - share) * (slot - landmarks.length)) / others.length);
  }
  return points;
}

async function project(
  vectors: readonly Vector[],
  random: Random,
  advance: Advance,
  search: Search,
): Promise<Float32Array> {
  // UMAP needs a graph, and so few points have none.
  if (vectors.length < 4) return Float32Array.from(vectors.flatMap((_, i) => [i, i % 2]));
  const nNeighbors = Math.min(GRAPH_NEIGHBOURS, vectors.length - 1);
  const graph: Near[][] = [];
  for await (const neighbours of search(vectors, vectors, nNeighbors)) {
    graph.push(neighbours);
    await advance(0);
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
    await advance(1 - left / EPOCHS);
  }
  return Float32Array.from(lyingFlat(umap.getEmbedding()).flat());
}

/** Turned so that its long axis runs across, as a screen's does. */
function lyingFlat(points: readonly number[][]): number[][] {
  const mean = (of: (point: Vector) => number): number => sum(points, of) / points.length;
  const covariance = (a: number, b: number): number =>
    mean((point) => point[a] * point[b]) - mean((point) => point[a]) * mean((point) => point[b]);
  const angle = Math.atan2(2 * covariance(0, 1), covariance(0, 0) - covariance(1, 1)) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return points.map(([x, y]) => [x * cos + y * sin, y * cos - x * sin]);
}
