/** Score against labels spent, as an SVG that reads on a light page or a dark one. */
import { ORDERS, type Order } from './simulate.ts';

export interface Point {
  readonly labels: number;
  /** Over the seeds. */
  readonly mean: number;
  readonly low: number;
  readonly high: number;
}

export type Curves = Record<Order, Point[]>;

const BOX = { left: 56, right: 590, top: 44, bottom: 320 };
const COLOURS: Record<Order, string> = { suggested: '#0072b2', random: '#b85100' };

export function plot(curves: Curves, title: string): string {
  const all = [...curves.suggested, ...curves.random];
  const end = curves.random[curves.random.length - 1];
  const floor = Math.floor(10 * Math.min(...all.map(({ low }) => low)));
  const ceiling = Math.ceil(10 * Math.max(...all.map(({ high }) => high)));
  const x = (labels: number): number =>
    Math.round(BOX.left + ((BOX.right - BOX.left) * labels) / end.labels);
  const y = (score: number): number =>
    Math.round(BOX.bottom - ((BOX.bottom - BOX.top) * (10 * score - floor)) / (ceiling - floor));
  const along = (points: Point[], key: keyof Point): string =>
    points.map((point) => `${x(point.labels)},${y(point[key])}`).join(' ');
  const level = (score: number, look: string): string =>
    `<path d="M${BOX.left} ${y(score)}H${BOX.right}" ${look}/>`;
  const tenths = Array.from({ length: ceiling - floor + 1 }, (_, i) => (floor + i) / 10);

  return [
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 680 370" font-family="system-ui, sans-serif" font-size="13" fill="#17252b">',
    '<rect width="680" height="370" fill="#fff"/>',
    `<text x="${BOX.left}" y="24" font-weight="600">${title}</text>`,
    ...tenths.flatMap((score) => [
      level(score, 'stroke="#dce3e6"'),
      `<text x="${BOX.left - 8}" y="${y(score) + 4}" text-anchor="end">${score.toFixed(1)}</text>`,
    ]),
    ...[0, 1, 2, 3, 4]
      .map((quarter) => (end.labels * quarter) / 4)
      .map((n) => `<text x="${x(n)}" y="${BOX.bottom + 20}" text-anchor="middle">${n}</text>`),
    `<text x="${x(end.labels / 2)}" y="${BOX.bottom + 40}" text-anchor="middle">Labels spent</text>`,
    level(end.mean, `stroke="${COLOURS.random}" stroke-dasharray="4 4"`),
    ...ORDERS.flatMap((order) => {
      const points = curves[order];
      const band = `${along(points, 'high')} ${along(points.toReversed(), 'low')}`;
      const last = y(points[points.length - 1].mean);
      return [
        `<polygon points="${band}" fill="${COLOURS[order]}" opacity="0.15"/>`,
        `<polyline points="${along(points, 'mean')}" fill="none" stroke="${COLOURS[order]}" stroke-width="2.5"/>`,
        `<text x="${BOX.right + 8}" y="${last + (order === 'random' ? 10 : 0)}" fill="${COLOURS[order]}" font-weight="600">${order}</text>`,
      ];
    }),
    '</svg>\n',
  ].join('\n');
}
