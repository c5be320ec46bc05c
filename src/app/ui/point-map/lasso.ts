import type { Point, View } from './view.ts';

/**
 * The indices of the points inside a loop on the screen, to the nearest row of pixels. Each row's
 * crossings are found once, so the work does not grow with points times corners.
 */
export function enclosed(
  points: Float32Array,
  { scale, left, top }: View,
  loop: readonly Point[],
): number[] {
  const crossings = new Map<number, number[]>();
  loop.forEach(([x1, y1], i) => {
    const [x2, y2] = loop[(i + 1) % loop.length];
    for (let row = Math.ceil(Math.min(y1, y2)); row < Math.max(y1, y2); row++) {
      const x = x1 + ((row - y1) * (x2 - x1)) / (y2 - y1);
      crossings.set(row, [...(crossings.get(row) ?? []), x]);
    }
  });
  const inside: number[] = [];
  for (let i = 0; i < points.length; i += 2) {
    const row = crossings.get(Math.round(points[i + 1] * scale + top));
    if (!row) continue;
    const x = points[i] * scale + left;
    let passed = 0;
    for (const crossing of row) passed += Number(crossing < x);
    if (passed % 2 === 1) inside.push(i / 2);
  }
  return inside;
}
