import { argmax } from '../../train/logistic-math.ts';
import { fitView, pointAt, toScreen, type Point } from '../ui/point-map/view.ts';

const CELLS = 14;

/** Where each group is thickest. Its mean would not do: that of two clumps lies between them. */
export function heartsOf(points: Float32Array, groups: Uint8Array, count: number): Point[] {
  const grid = fitView(points, CELLS, CELLS, 0.01);
  const tallies = Array.from({ length: count }, () =>
    [0, 1, 2].map(() => new Float64Array(CELLS ** 2)),
  );
  groups.forEach((group, i) => {
    const point = pointAt(points, i);
    const [column, row] = toScreen(grid, point);
    const cell = Math.floor(row) * CELLS + Math.floor(column);
    const [sizes, xs, ys] = tallies[group];
    sizes[cell]++;
    xs[cell] += point[0];
    ys[cell] += point[1];
  });
  return tallies.map(([sizes, xs, ys]) => {
    const cell = argmax(sizes);
    return [xs[cell] / sizes[cell], ys[cell] / sizes[cell]];
  });
}
