import { expect, it, onTestFinished } from 'vitest';
import { testHost } from '#test-host';
import { Random } from '../random.ts';
import { openDevice } from '../tensor/device.ts';
import { layOut, nearest, placeAmong } from './map.ts';
import { searchOnDevice } from './note-map.ts';

const random = new Random(3);
const inCluster = (cluster: number) => {
  const vector = Array.from({ length: 12 }, (_, i) => +(i === cluster) + 0.4 * random.uniform());
  return vector.map((value) => value / Math.hypot(...vector));
};
const VECTORS = Array.from({ length: 120 }, (_, i) => inCluster(i % 3));
const breathe = async () => {};

it('finds the same neighbours as a full sort', () => {
  const cosine = (other: number[]) => other.reduce((sum, v, i) => sum + v * VECTORS[0][i], 0);
  const sorted = [...VECTORS.keys()].sort((a, b) => cosine(VECTORS[b]) - cosine(VECTORS[a]));
  expect(nearest(VECTORS[0], VECTORS, 7).map(({ index }) => index)).toEqual(sorted.slice(0, 7));
});

it('finds them on the device too, for more notes than one product takes', async () => {
  const device = await openDevice(testHost, { device: 'cpu', threads: 1 });
  onTestFinished(() => device.close());
  const queries = Array.from({ length: 600 }, (_, i) => VECTORS[i % 120]);
  const found = [];
  for await (const near of searchOnDevice(queries, VECTORS, 3))
    found.push(near.map(({ index }) => index));
  expect(found).toEqual(
    queries.map((query) => nearest(query, VECTORS, 3).map(({ index }) => index)),
  );
});

it('keeps clusters apart, for landmarks, other cases and a new one alike', async () => {
  const points = await layOut(VECTORS, breathe, 60);
  const at = (i: number) => [points[2 * i], points[2 * i + 1]];
  const clusterNear = ([x, y]: number[], not = -1) => {
    const distance = (i: number) => (i === not ? Infinity : Math.hypot(at(i)[0] - x, at(i)[1] - y));
    return [...VECTORS.keys()].sort((a, b) => distance(a) - distance(b))[0] % 3;
  };
  expect(VECTORS.map((_, i) => clusterNear(at(i), i))).toEqual(VECTORS.map((_, i) => i % 3));
  expect(clusterNear(placeAmong(nearest(inCluster(2), VECTORS, 5), points))).toBe(2);
  expect(await layOut(VECTORS, breathe, 60)).toEqual(points);
});

it.each([1, 3, 4, 20])('lays out %i identical cases', async (count) => {
  const points = await layOut(Array(count).fill(VECTORS[0]), breathe);
  expect([...points].filter(Number.isFinite)).toHaveLength(2 * count);
});
