import { expect, test } from 'vitest';
import { describeValues, jsonOf } from '../option-values.ts';
import { measureCorpus, takeCensus } from './corpus.ts';
import { planConstants, planSizes, type PlanSizes } from './options.ts';
import { planRented } from './rented.ts';
import { describeRented, rentedBlocks } from './sections.ts';

const plan = (sizes: PlanSizes, constants = {}) =>
  planRented(sizes, planConstants.parse(constants))!;

const UNITS = { '': 1, K: 1e3, M: 1e6, B: 1e9, T: 1e12, GB: 1, TB: 1e3, days: 1, years: 365 };

function read(printed: string) {
  const [, digits, unit] = /^\$?([\d.]+) ?(\w*)$/.exec(printed)!;
  const size = UNITS[unit as keyof typeof UNITS];
  return { value: +digits * size, lastDigit: size / 10 };
}

/** Within 0.1%, or one in the last printed digit. */
function expectPrinted(found: number, printed: string) {
  const { value, lastDigit } = read(printed);
  expect(Math.abs(found - value), `${found} for ${printed}`).toBeLessThanOrEqual(
    Math.max(0.001 * value, lastDigit),
  );
}

test.each([
  ['1.5B', '30.7B', '87.7GB', '$1.5K', '21.5 days'],
  ['7B', '152.6B', '436.1GB', '$35.9K', '1.4 years'],
  ['13B', '290.8B', '830.8GB', '$127.0K', '4.8 years'],
  ['33B', '766.8B', '2.2TB', '$850.3K', '32.4 years'],
  ['65B', '1.6T', '4.4TB', '$3.4M', '129.1 years'],
  ['175B', '4.4T', '12.4TB', '$25.6M', '974.3 years'],
])('table 3 of Zhou et al.: %s from scratch', (params, ...printed) => {
  const { kind, tokens, gigabytes, cost, days } = plan({ params: read(params).value });
  expect(kind).toBe('scratch');
  [tokens, gigabytes, cost, days].forEach((found, i) => expectPrinted(found, printed[i]));
});

const TABLE_4 = {
  '20GB': ['$352.8', '$1.6K', '$3.1K', '$7.8K', '$15.2K'],
  '100GB': ['$1.8K', '$8.2K', '$15.3K', '$38.8K', '$76.4K'],
  '500GB': ['$8.8K', '$41.2K', '$76.4K', '$194.0K', '$382.2K'],
  '1TB': ['$17.6K', '$82.3K', '$152.9K', '$388.1K', '$764.4K'],
  '5TB': ['$88.2K', '$411.6K', '$764.4K', '$1.9M', '$3.8M'],
  '10TB': ['$176.4K', '$823.2K', '$1.5M', '$3.9M', '$7.6M'],
};

test.each(
  Object.entries(TABLE_4).flatMap(([corpus, costs]) =>
    ['1.5B', '7B', '13B', '33B', '65B'].map((params, i) => [params, corpus, costs[i]]),
  ),
)('table 4: %s continued on %s costs %s', (params, corpus, printed) => {
  const { kind, cost } = plan({ params: read(params).value, corpusGb: read(corpus).value });
  expect(kind).toBe('continued');
  expectPrinted(cost, printed);
});

test('any one size, or any two, lead back to the same run, whatever the constants', () => {
  const constants = { passes: 2, gpuPrice: 5, tokensPerGb: 2e8, scalingSlope: 1.1 };
  const ratios = (sizes: PlanSizes, to: ReturnType<typeof plan>) => {
    const { params, tokens, cost } = plan(sizes, constants);
    return [params / to.params, tokens / to.tokens, cost / to.cost];
  };
  const ones = Array(3).fill(expect.closeTo(1, 9));
  const fresh = plan({ params: 7e9 }, constants);
  expect(fresh.params).toBe(7e9);
  expect(ratios({ corpusGb: fresh.gigabytes }, fresh)).toEqual(ones);
  expect(ratios({ budget: fresh.cost }, fresh)).toEqual(ones);
  const further = plan({ params: 7e9, corpusGb: 10 }, constants);
  expect(ratios({ params: 7e9, budget: further.cost }, further)).toEqual(ones);
  expect(ratios({ corpusGb: 10, budget: further.cost }, further)).toEqual(ones);
  expect(further.scratch.gigabytes).toBeCloseTo(10);
  expect(further.scratch.params).toBeLessThan(7e9);
});

test('three sizes get a verdict, and none gets no plan', () => {
  const sizes = { params: 65e9, corpusGb: 500 };
  expect([3e5, 4e5].map((budget) => plan({ ...sizes, budget }).withinBudget)).toEqual([
    false,
    true,
  ]);
  expect(plan({})).toBeUndefined();
});

test('a few notes are not offered a model from scratch, and prices read as money', () => {
  const tableOf = (sizes: PlanSizes) => rentedBlocks(plan(sizes), planConstants.parse({}))[0];
  expect(describeRented(plan({ corpusGb: 2e-5 }))).toMatch(/^With 20 kB .* Continue an existing/);
  expect(String(tableOf({ corpusGb: 2e-5 }))).not.toMatch(/scratch|\$0\.00/);
  expect(describeRented(plan({ corpusGb: 2e-5, params: 1e8 }))).toMatch(/costs under \$0\.01\.$/);
  expect(String(tableOf({ corpusGb: 0.5 }))).toContain('From scratch,10.5M');
  expect(describeRented(plan({ corpusGb: 0.5, params: 65e9 }))).toMatch(/costs about \$382\.$/);
});

test('the limits of a size are given as they would be typed', () => {
  expect(describeValues(jsonOf(planSizes.shape.params))).toMatch(/from 10K up to 1e15$/);
  expect(describeValues(jsonOf(planSizes.shape.budget))).toMatch(/above 0 up to 1T$/);
});

test('energy, carbon, days and the whole project follow their constants', () => {
  const constants = { gpuFlops: 6e15, tokensPerGb: 1e9, gpus: 5, gpuWatts: 500, pue: 1.2 };
  expect(
    plan({ params: 1e6, corpusGb: 240 }, { ...constants, carbonIntensity: 0.25 }),
  ).toMatchObject({
    gpuHours: 240,
    days: 2,
    kilowattHours: 144,
    carbonKg: 36,
    projectCost: expect.closeTo(720 * 5.14),
  });
});

test('tokens a gigabyte are counted against UTF-8 bytes, on a sample of many notes', async () => {
  const notes = Array.from({ length: 3000 }, (_, i) => ({ id: String(i), text: 'café noir' }));
  const tokenizer = { encode: () => ({ ids: new Int32Array(2), offsets: new Int32Array(4) }) };
  expect(await measureCorpus(await takeCensus(notes), tokenizer)).toEqual({
    ...{ notes: 3000, sampled: 2000, gigabytes: 3e-5 },
    ...{ tokens: 6000, tokensPerGb: 2e8, charactersPerToken: 4.5 },
  });
});
