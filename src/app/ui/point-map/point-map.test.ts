import { expect, it } from 'vitest';
import { enclosed } from './lasso.ts';
import { drawDots } from './raster.ts';
import { fitView, magnified, pick, pointAt, toScreen } from './view.ts';

const points = Float32Array.of(-5, 2, 5, 2, 0, 4);
const view = fitView(points, 120, 60, 10);

it('fits, magnifies about a place, and finds the point under it', () => {
  expect([0, 1, 2].map((i) => toScreen(view, pointAt(points, i)))).toEqual([
    [10, 20],
    [110, 20],
    [60, 40],
  ]);
  const closer = magnified(view, 3, [60, 40]);
  expect(toScreen(closer, [0, 4])).toEqual([60, 40]);
  expect([pick(points, closer, [63, 38], 8), pick(points, closer, [10, 20], 8)]).toEqual([
    2,
    undefined,
  ]);
});

it('draws each dot in its colour, and none round the edge of the image', () => {
  const image = { data: new Uint8ClampedArray(120 * 60 * 4), width: 120, height: 60 };
  const colours = Uint32Array.of(0xff0000ff, 0xffff0000);
  const dots = { points, groups: [0, 0, 1], colours, background: 0xffffffff, radius: 2 };
  const at = (x: number, y: number) => [...image.data.slice(4 * (y * 120 + x)).slice(0, 4)];
  drawDots(image, dots, view);
  expect([at(10, 20), at(60, 40), at(30, 30)]).toEqual([
    [255, 40, 40, 255],
    [40, 40, 255, 255],
    [255, 255, 255, 255],
  ]);
  drawDots(image, { ...dots, chosen: { indices: [2], radius: 4 } }, view);
  expect([at(10, 20), at(63, 40)]).toEqual([
    [255, 225, 225, 255],
    [40, 40, 255, 255],
  ]);
  drawDots(image, dots, { ...view, left: view.left + 10 });
  expect(at(0, 21)).toEqual([255, 255, 255, 255]);
});

it('finds the points inside a loop, and not those in its bay', () => {
  const horseshoe = [
    [0, 10],
    [20, 10],
    [20, 50],
    [100, 50],
    [100, 10],
    [120, 10],
    [120, 55],
    [0, 55],
  ] as const;
  expect(enclosed(points, view, horseshoe)).toEqual([0, 1]);
  expect(enclosed(points, view, horseshoe.slice(1, 5))).toEqual([2]);
  expect(enclosed(points, view, horseshoe.slice(0, 2))).toEqual([]);
});
