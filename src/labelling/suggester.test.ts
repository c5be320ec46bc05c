import { expect, test } from 'vitest';
import { Random } from '../random.ts';
import { Suggester, type Lesson } from './suggester.ts';

const CLASSES = ['a', 'b', 'c', 'd'];
const positions = (n: number) => Array.from({ length: n }, (_, i) => i);
const pause = async () => {};

/** Note n lies near the axis of class n % 4. */
function prepared(notes: number) {
  const random = new Random(1);
  const near = (axis: number, noise: number) =>
    Float32Array.from(positions(8), (i) => Number(i === axis) + noise * (random.uniform() - 0.5));
  const suggester = new Suggester();
  CLASSES.forEach((name, i) => suggester.vectors.set(name, near(i, 0)));
  for (const position of positions(notes)) suggester.vectors.set(position, near(position % 4, 0.2));
  return suggester;
}

function lesson(notes: number, labelled: number, rest: Partial<Lesson> = {}): Lesson {
  return {
    classes: CLASSES,
    several: false,
    labelled: new Map(positions(labelled).map((position) => [position, [position % 4]])),
    pool: positions(notes).slice(labelled),
    check: false,
    ...rest,
  };
}

test('with no classes, the first notes are one of each kind', () => {
  const pool = positions(80).sort((a, b) => (a % 4) - (b % 4));
  const { order, answers } = prepared(80).advise(lesson(80, 0, { classes: [], pool }))!;
  expect(new Set(order.slice(0, 4).map((position) => position % 4)).size).toBe(4);
  expect(answers.size).toBe(0);
});

test('suggests from names alone, and asks first about one of the notes between two classes', () => {
  const suggester = prepared(80);
  expect(suggester.advise(lesson(80, 0))!.answers.get(6)).toEqual(['c']);
  for (const twin of [70, 71])
    suggester.vectors.set(twin, Float32Array.of(0.7, 0.7, 0, 0, 0, 0, 0, 0));
  const { order } = suggester.advise(lesson(80, 12))!;
  expect([70, 71]).toContain(order[0]);
  expect([70, 71]).not.toContain(order[1]);
});

test('suggests several labels, or none', () => {
  const labelled = new Map(positions(24).map((n) => [n, [[0, 1], [1], [], [2]][n % 4]]));
  const { answers } = prepared(80).advise(
    lesson(80, 24, { classes: ['a', 'b', 'd'], several: true, labelled }),
  )!;
  expect([40, 41, 42, 43].map((n) => answers.get(n))).toEqual([['a', 'b'], ['b'], [], ['d']]);
});

test('works with the embeddings that have arrived, and asks for the note on screen first', () => {
  const suggester = prepared(20);
  const whole = lesson(80, 0, { shown: 99, classes: [...CLASSES, 'e'] });
  expect(suggester.missing(whole).slice(0, 3)).toEqual(['e', 99, 20]);
  expect(suggester.advise(whole)!.order.toSorted((a, b) => a - b)).toEqual(positions(20));
});

test('refreshes after every label at first, and every fifth later', () => {
  const suggester = prepared(80);
  const refreshed = positions(66).filter((n) => suggester.advise(lesson(80, n)));
  expect(refreshed.slice(0, 20)).toEqual(positions(20));
  expect(refreshed.slice(-3).map((n) => n - refreshed.at(-1)!)).toEqual([-10, -5, 0]);
});

test('disagrees with a wrong label', async () => {
  const taught = lesson(40, 40);
  const labelled = new Map([...taught.labelled, [9, [3]]]);
  expect(await prepared(40).disagreements({ ...taught, labelled }, pause)).toEqual(
    new Map([[9, ['b']]]),
  );
});
