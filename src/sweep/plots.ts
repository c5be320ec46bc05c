/**
 * Score against trainable parameters, time and shots, as SVG for the app and for a sweep's page. It
 * needs no DOM and no style sheet, and takes its text colour from around it.
 */
import { COLOURS } from '../palette.ts';
import { descriptionOf } from '../tasks/descriptions.ts';
import { element, type Markup } from './markup.ts';
import { settingKey, type Sweep } from './record.ts';
import { logScale, scoreScale } from './scale.ts';
import { standingsOf, type Standing } from './standings.ts';
import { compact, meanScore, scoreTitle, methodTitle, settingNamer } from './table.ts';

export interface Figure {
  readonly title: string;
  readonly svg: Markup;
}

interface Against {
  readonly title: string;
  value(standing: Standing): number | undefined;
  /** Whether a line joins the settings that differ only in their shots. */
  readonly joined?: boolean;
}

const PLOTS: readonly Against[] = [
  { title: 'Trainable parameters', value: ({ parameters }) => parameters?.trainable },
  { title: 'Seconds to train', value: ({ seconds }) => Math.max(seconds, 0.001) },
];

const AMOUNTS = {
  byLabel: { title: 'Notes per label', value: ({ notesPerLabel }) => notesPerLabel, joined: true },
  inAll: { title: 'Notes', value: ({ notes }) => notes, joined: true },
} satisfies Record<string, Against>;

const SIZE = { width: 380, height: 270 };
const BOX = { left: 44, right: 366, top: 28, bottom: 226 };
const PLACES_NUMBERED = 3;
/** A circle, a square, a triangle, a diamond and a triangle on its point: colour is never the only sign. */
const SHAPES = [
  'M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0',
  'M-4.5-4.5h9v9h-9z',
  'M0-6L6 4.5H-6z',
  'M0-6.5L6 0L0 6.5L-6 0z',
  'M0 6L6-4.5H-6z',
];

function methodsIn({ trials }: Sweep): string[] {
  return [...new Set(trials.map(({ setting }) => setting.method))];
}

function lookOf(index: number): { d: string; fill: string } {
  return { d: SHAPES[index % SHAPES.length], fill: COLOURS[index % COLOURS.length] };
}

function svg(attributes: Record<string, string | number>, ...children: Markup[]): Markup {
  return element('svg', { xmlns: 'http://www.w3.org/2000/svg', ...attributes }, ...children);
}

/** Each method's mark. */
export function legendOf(sweep: Sweep): Figure[] {
  const frame = { viewBox: '-7 -7 14 14', width: 14, height: 14, 'aria-hidden': 'true' };
  return methodsIn(sweep).map((method, i) => ({
    title: methodTitle(sweep, method),
    svg: svg(frame, element('path', lookOf(i))),
  }));
}

/** A plot with no point to show is left out. */
export function plotsOf(sweep: Sweep): Figure[] {
  const standings = standingsOf(sweep);
  const amount = AMOUNTS[descriptionOf(sweep.task).labelColumn ? 'byLabel' : 'inAll'];
  return [...PLOTS, amount]
    .filter(({ value }) => standings.some(value))
    .map((against) => {
      const title = `${scoreTitle(sweep)} against ${against.title.toLowerCase()}`;
      const frame = {
        viewBox: `0 0 ${SIZE.width} ${SIZE.height}`,
        role: 'img',
        'aria-label': title,
        fill: 'currentColor',
        'font-size': 12,
      };
      return { title, svg: svg(frame, ...draw(sweep, standings, against)) };
    });
}

function draw(sweep: Sweep, standings: readonly Standing[], against: Against): Markup[] {
  const rangeOf = ({ score, deviation = 0 }: Standing): number[] => [
    Math.max(0, score - deviation),
    Math.min(1, score + deviation),
  ];
  const [methods, nameOf] = [methodsIn(sweep), settingNamer(sweep)];
  const points = standings.flatMap((standing) => {
    const value = against.value(standing);
    return value
      ? { ...standing, value, look: lookOf(methods.indexOf(standing.setting.method)) }
      : [];
  });
  const across = logScale(points.map(({ value }) => value));
  // Of all the settings, so that the plots share one scale.
  const up = scoreScale(standings.flatMap(rangeOf));
  const x = (value: number): number => BOX.left + across.share(value) * (BOX.right - BOX.left);
  const y = (score: number): number => BOX.bottom - up.share(score) * (BOX.bottom - BOX.top);
  const text = (words: string, x: number, y: number, anchor: string): Markup =>
    element('text', { x, y, 'text-anchor': anchor }, words);
  const line = (from: number[], to: number[], stroke: string, opacity: number): Markup =>
    element('line', { x1: from[0], y1: from[1], x2: to[0], y2: to[1], stroke, opacity });

  const axes = [
    text(scoreTitle(sweep), 0, 12, 'start'),
    text(`${against.title} (log scale)`, (BOX.left + BOX.right) / 2, SIZE.height - 6, 'middle'),
    ...up.ticks.flatMap((tick) => [
      line([BOX.left, y(tick)], [BOX.right, y(tick)], 'currentColor', 0.2),
      text(tick.toFixed(2), BOX.left - 8, y(tick) + 4, 'end'),
    ]),
    ...across.ticks.flatMap((tick) => [
      line([x(tick), BOX.top], [x(tick), BOX.bottom], 'currentColor', 0.1),
      text(compact(tick), x(tick), BOX.bottom + 18, 'middle'),
    ]),
  ];
  const curveOf = ({ setting }: Standing): string => settingKey({ ...setting, shots: undefined });
  const inOrder = against.joined ? points.toSorted((a, b) => a.value - b.value) : [];
  const joins = inOrder.flatMap((from, i) => {
    const to = inOrder.slice(i + 1).find((other) => curveOf(other) === curveOf(from));
    if (!to) return [];
    return line([x(from.value), y(from.score)], [x(to.value), y(to.score)], from.look.fill, 0.6);
  });
  // The best are drawn last, and so on top.
  const marks = points.toReversed().map((point) => {
    const { place, setting, value, score, look } = point;
    const [low, high] = rangeOf(point).map((end) => [x(value), y(end)]);
    return element(
      'g',
      {},
      element('title', {}, `${place}. ${nameOf(setting)}: ${meanScore(point)}`),
      line(low, high, look.fill, 0.6),
      element('path', {
        ...look,
        transform: `translate(${x(value).toFixed(1)} ${y(score).toFixed(1)})`,
      }),
    );
  });
  const places = points.slice(0, PLACES_NUMBERED).flatMap(({ place, value, score }, i) => {
    const isCrowded = points
      .slice(0, i)
      .some((better) => Math.hypot(x(better.value) - x(value), y(better.score) - y(score)) < 12);
    return isCrowded ? [] : text(String(place), x(value) + 9, y(score) - 3, 'start');
  });
  return [...axes, ...joins, ...marks, ...places];
}
