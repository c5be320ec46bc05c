/** Where a map's points fall on the screen, as it is moved and magnified. */
export type Point = readonly [x: number, y: number];

/** A point of the data is at `x * scale + left`, and likewise down. */
export interface View {
  readonly scale: number;
  readonly left: number;
  readonly top: number;
}

/** @param points x and y in turn */
export function fitView(points: Float32Array, width: number, height: number, margin: number): View {
  const [low, high] = [
    [Infinity, Infinity],
    [-Infinity, -Infinity],
  ];
  for (let i = 0; i < points.length; i++) {
    low[i & 1] = Math.min(low[i & 1], points[i]);
    high[i & 1] = Math.max(high[i & 1], points[i]);
  }
  const room = (size: number, axis: number): number =>
    Math.max(size - 2 * margin, 1) / (high[axis] - low[axis] || 1);
  const scale = Math.min(room(width, 0), room(height, 1));
  return {
    scale,
    left: (width - (low[0] + high[0]) * scale) / 2,
    top: (height - (low[1] + high[1]) * scale) / 2,
  };
}

export function toScreen({ scale, left, top }: View, [x, y]: Point): Point {
  return [x * scale + left, y * scale + top];
}

export function moved(view: View, [dx, dy]: Point): View {
  return { ...view, left: view.left + dx, top: view.top + dy };
}

/** What is under `[x, y]` stays there. */
export function magnified({ scale, left, top }: View, factor: number, [x, y]: Point): View {
  return { scale: scale * factor, left: x + (left - x) * factor, top: y + (top - y) * factor };
}

export function pointAt(points: Float32Array, index: number): Point {
  return [points[2 * index], points[2 * index + 1]];
}

/** The index of the point nearest to a place on the screen, if any is within reach. */
export function pick(
  points: Float32Array,
  view: View,
  [x, y]: Point,
  reach: number,
): number | undefined {
  let [found, least] = [-1, reach * reach];
  for (let i = 0; i < points.length; i += 2) {
    const dx = points[i] * view.scale + view.left - x;
    const dy = points[i + 1] * view.scale + view.top - y;
    if (dx * dx + dy * dy < least) [found, least] = [i / 2, dx * dx + dy * dy];
  }
  return found < 0 ? undefined : found;
}
