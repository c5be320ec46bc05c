import { expect, test } from 'vitest';
import { classifyOptions } from '../tasks/classify/options.ts';
import { classifySeconds } from '../tasks/classify/timing.ts';
import { sequenceWork } from '../tasks/costs.ts';
import { ratesOf } from './rates.ts';
import { DEFAULT_SHAPE } from './shape.ts';
import { TRIAL_WORK } from './work.ts';

const SHAPE = { ...DEFAULT_SHAPE, weights: 3072, width: 8, layers: 4 };
const pass = (tokens: number) => sequenceWork(SHAPE, tokens);

/** Distinct notes of `tokens` each, all trained on unless the options hold some out. */
function work(count: number, tokens: number, options: object, shape = SHAPE, f32 = 1) {
  const documents = Array.from({ length: count }, (_, i) => ({
    id: String(i),
    text: `${i} `.padEnd(Math.floor(tokens * 4.3), 'x'),
    label: 'ab'[i % 2],
  }));
  return classifySeconds(documents, classifyOptions.parse({ holdout: 0, ...options }), shape, {
    frozen: 1,
    f32,
  });
}

test('a pass costs a multiply-add for each weight and token, and two for each pair and column', () => {
  const weights = 6 * (4 * 384 * 384 + 2 * 384 * 1536);
  expect(sequenceWork(DEFAULT_SHAPE, 100)).toBe(100 * weights + 6 * 2 * 100 * 100 * 384);
});

test('the trial is three projections forward, and attention and a feed-forward both ways', () => {
  const pairs = 2 * 256 ** 2 + 200 ** 2 + 131 ** 2 + 181 ** 2;
  expect(TRIAL_WORK).toBeCloseTo(1024 * 384 ** 2 * (3 + 2.4 * 8) + 2.4 * 2 * pairs * 384, 0);
});

test('a head reads each note once, held out or not, in windows that fit the model', () => {
  expect(work(40, 100, { method: 'head' })).toBe(40 * pass(102));
  expect(work(40, 100, { method: 'head', holdout: 0.25 })).toBe(40 * pass(102));
  expect(work(40, 100, { method: 'head', window: 50 })).toBe(80 * pass(52));
  expect(work(40, 100, { method: 'head' }, { ...SHAPE, positions: 27 })).toBe(160 * pass(27));
});

test.each([
  ['short notes whole', 100, {}, 2 * pass(102) + 3 * 2.4 * pass(102)],
  ['long notes by passages', 200, {}, 2 * pass(202) + 3 * 2.4 * 2 * pass(66)],
  ['back to its lowest layer', 100, { layers: 1 }, 2 * pass(102) + 3 * 1.35 * pass(102)],
  ['no more layers than exist', 100, { layers: 9 }, 2 * pass(102) + 3 * 2.4 * pass(102)],
  ['a prompt through every layer', 100, { method: 'prompt', layers: 1 }, 9.2 * pass(122)],
  [
    'a prefix, which is only attended to',
    100,
    { method: 'prefix' },
    9.2 * sequenceWork(SHAPE, 102, 20),
  ],
  [
    'a template round each window',
    100,
    { method: 'template', template: '{soft*4}{note}{mask}' },
    9.2 * pass(107),
  ],
])('an adapter reads for two heads, and trains %s', (_, tokens, options, eachNote) => {
  expect(work(32, tokens, { epochs: 3, ...options }) / 32).toBeCloseTo(eachNote);
});

test('only full fine-tuning goes at the speed of f32, and only in the layers that it trains', () => {
  const slowing = (options: object) => work(32, 100, options, SHAPE, 0.5) - work(32, 100, options);
  expect(slowing({ method: 'lora' })).toBe(0);
  expect(slowing({ method: 'full' })).toBeGreaterThan(0);
  expect(slowing({ method: 'full', layers: 1 }) / slowing({ method: 'full' })).toBeCloseTo(1 / 4);
});

test('by default, work levels off however many notes there are', () => {
  expect(work(20_000, 200, {}) / work(10_000, 200, {})).toBeCloseTo(1, 1);
});

test('rates are for whole windows in reading, and passages in training', () => {
  const { reading, training } = ratesOf({ frozen: 1e11, f32: 1 });
  expect(reading).toBeCloseTo((254 * 1e11) / sequenceWork(DEFAULT_SHAPE, 256));
  expect(training).toBeCloseTo((64 * 1e11) / (2.4 * sequenceWork(DEFAULT_SHAPE, 66)));
});
