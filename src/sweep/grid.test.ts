import fc from 'fast-check';
import { expect, test } from 'vitest';
import { METHODS } from '../train/methods.ts';
import { parseAxis, type Axes } from './axes.ts';
import { planTrials } from './plan.ts';
import { settingKey } from './record.ts';

const settings = (axes: Axes, options = {}) =>
  planTrials('classify', axes, options).map(({ setting }) => setting);

test('an axis multiplies only the methods that read it', () => {
  const found = settings({
    method: ['baseline', 'head', 'prompt', 'lora'],
    model: ['a', 'b'],
    rank: [2, 4, 8],
    learningRate: [0.1, 0.2],
    frozenLayers: [0, 1],
  });
  const of = (name: string) => found.filter(({ method }) => method === name);
  expect(of('baseline')).toEqual([{ method: 'baseline' }]);
  expect(['head', 'prompt', 'lora'].map((name) => of(name).length)).toEqual([2, 4, 24]);
});

test("a multiple is of each method's own rate, and equal values make one trial", () => {
  const { lora, full } = METHODS;
  const found = settings({ method: ['lora', 'full'], learningRate: ['1x', lora.rate, '3x'] });
  const rates = (name: string) =>
    found
      .flatMap(({ method, learningRate }) => (method === name ? learningRate! : []))
      .sort((a, b) => a - b);
  expect(rates('lora')).toEqual([lora.rate, expect.closeTo(3 * lora.rate, 10)]);
  expect(rates('full')).toEqual([full.rate, expect.closeTo(3 * full.rate, 10), lora.rate]);
});

test('the default grid of features needs no marked answers', () => {
  const trials = planTrials('features', {}, {});
  expect(trials.map(({ setting }) => setting.method)).toEqual(['setfit', 'nearest']);
});

test('the default grid serves until something other than seeds is compared', () => {
  const methods = (axes: Axes) => new Set(settings(axes).map(({ method }) => method)).size;
  expect([{}, { seed: [1, 2], shots: [4] }, { rank: [2, 4] }].map(methods)).toEqual([5, 5, 1]);
  expect(settings({ method: ['lora'], rank: [4] }).map(({ rank }) => rank)).toEqual([4, 4]);
});

test('any grid has each setting once a seed, and tries every value of a method early', () => {
  const some = <T>(...values: T[]) => fc.subarray(values, { minLength: 1 });
  const grids = fc.record({
    method: some('head', 'ia3', 'baseline').map((others) => ['lora', ...others]),
    model: some('a', 'b', 'c'),
    rank: some(1, 2, 4),
    shots: some<number | 'all'>(2, 4, 'all'),
    frozenLayers: some(0, 1),
    seed: some(0, 5),
  });
  const check = fc.property(grids, (axes) => {
    const trials = planTrials('classify', axes, {});
    const keys = trials.map(({ setting }) => settingKey(setting));
    const round = new Set(keys).size;
    expect(keys).toEqual(axes.seed.flatMap(() => keys.slice(0, round)));
    const methods = trials.slice(0, axes.method.length).map(({ setting }) => setting.method);
    expect(methods).toEqual(axes.method);
    const early = trials.filter(({ setting }) => setting.method === 'lora').slice(0, 3);
    for (const name of ['model', 'rank', 'shots', 'frozenLayers'] as const) {
      expect(new Set(early.map(({ setting }) => setting[name])).size).toBe(axes[name].length);
    }
  });
  fc.assert(check, { seed: 1, numRuns: 40 });
});

test('reads lists as they are typed', () => {
  expect(parseAxis('learningRate', ' 1e-3, 0.5x 2x,')).toEqual([0.001, '0.5x', '2x']);
  expect(parseAxis('model', 'my folder, 2024')).toEqual(['my folder', '2024']);
});

const upTo = (length: number) => Array.from({ length }, (_, i) => i + 1);

test.each([
  [{ rank: [0] }, {}, /"rank" is not valid.*from 1 up to 256/],
  [{ learningRate: ['0x'] }, {}, /a multiple such as 3x/],
  [{ method: ['magic'] }, {}, /one of lora/],
  [{ ranks: [1] }, {}, /cannot vary "ranks"/],
  [{ method: ['head', 'baseline'], rank: [4] }, {}, /No method .*head, baseline.* uses "rank"/],
  [{ rank: [2, 4] }, { promptLength: 5 }, /uses "promptLength"/],
  [{}, { seed: 1 }, /takes "seed" as a list/],
  [{ frozenLayers: [0, 1] }, { layers: 2 }, /only one of them/],
  [{ rank: upTo(100), seed: upTo(11) }, {}, /1,100 trials, over the limit of 1,000/],
])('refuses a grid that would mislead (%#)', (axes, options, sentence) => {
  expect(() => settings(axes as Axes, options)).toThrow(sentence);
});

test('no shots is tried once, and only by a template', () => {
  const found = settings({ method: ['lora', 'template'], shots: [0, 2], learningRate: [0.1, 0.2] });
  expect(found.filter(({ shots }) => shots === 0)).toMatchObject([{ method: 'template' }]);
  expect(() => settings({ method: ['lora'], shots: [0] })).toThrow(/Only the template method/);
});
