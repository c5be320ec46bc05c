import { expect, test } from 'vitest';
import { efficiencyScores, standingsOf } from './standings.ts';
import { sweepOf } from './testing/sweeps.ts';

const [A, B] = [2, 4].map((rank) => ({ method: 'lora', rank }));
const order = (...rows: Parameters<typeof sweepOf>[0]) =>
  standingsOf(sweepOf(rows)).map(({ setting }) => setting);

test('a setting has the mean and the deviation of its seeds, and stands by the first', () => {
  const [best, other] = standingsOf(
    sweepOf([
      [A, [0.9, 0.5, 0.4]],
      [B, [0.6, 0.7, 0.8]],
    ]),
  );
  expect(best).toMatchObject({ place: 1, setting: B, seeds: 3, trial: 2 });
  expect([best.score, best.deviation, other.score]).toEqual(
    [0.7, 0.1, 0.6].map((x) => expect.closeTo(x)),
  );
});

test('an easy seed that only some settings have reached gives them no lead', () => {
  expect(order([A, [0.5, 0.9]], [B, [0.6, undefined]])).toEqual([B, A]);
  expect(order([A, [0.5, 0.9]], [B, [0.6, 0.7]])).toEqual([A, B]);
  expect(order([A, [0.5, undefined]], [B, [undefined, undefined]])).toEqual([A]);
});

test('a setting that sometimes fails comes last, and a tie goes to the smaller', () => {
  expect(order([A, [0.9, 'failed']], [B, [0.6, 0.6]])).toEqual([B, A]);
  const size = (trainable: number) => ({ parameters: { trainable, total: 99 } });
  expect(order([A, [0.6], size(9)], [B, [0.6], size(3)])).toEqual([B, A]);
});

test('efficiency is one less the mean of the min-max-scaled costs', () => {
  const scores = efficiencyScores([[10, 100, 7], undefined, [30, 500, 7], [20, 200, 7]]);
  expect(scores).toEqual([1, undefined, expect.closeTo(1 / 3), 1 - (0.5 + 0.25) / 3]);
});
