import fc from 'fast-check';
import { DomUtils, parseDocument } from 'htmlparser2';
import { expect, test } from 'vitest';
import { sweepPage } from './page.ts';
import { plotsOf } from './plots.ts';
import { logScale, scoreScale, type Scale } from './scale.ts';
import { sweepOf } from './testing/sweeps.ts';

const tagsIn = (text: string, tag: string) =>
  DomUtils.getElementsByTagName(tag, parseDocument(text));

test('each setting is a mark, placed by its figures', () => {
  const lora = (shots: number, score: number, trainable: number) =>
    [{ method: 'lora', shots }, [score], { parameters: { trainable, total: 1e6 } }] as const;
  const rows = [
    lora(2, 0.5, 1e4),
    lora(4, 0.6, 1e3),
    lora(8, 0.8, 1e2),
    [{ method: 'baseline' }, [0.4]],
  ];
  const [parameters, , shots] = plotsOf(sweepOf(rows as never)).map(({ svg }) =>
    tagsIn(svg.text, 'path').map(({ attribs }) => attribs.transform.match(/[\d.]+/g)!.map(Number)),
  );
  const [a, b, c] = parameters;
  expect([parameters.length, shots.length]).toEqual([3, 4]);
  expect(a[0] - b[0]).toBeCloseTo(b[0] - c[0], 0);
  expect(a[0]).toBeGreaterThan(b[0]);
  expect((b[1] - c[1]) / (a[1] - b[1])).toBeCloseTo(2, 1);
  expect(shots[1][0]).toBeLessThan(shots[2][0]);
});

test('a scale holds its values, with a few ticks', () => {
  const holds = (scaleOf: (values: number[]) => Scale) => (values: number[]) => {
    const { ticks, share } = scaleOf(values);
    expect(ticks.length).toBeGreaterThan(1);
    expect(ticks.length).toBeLessThan(10);
    for (const value of [...values, ...ticks])
      expect(Math.abs(share(value) - 0.5)).toBeLessThan(0.5001);
  };
  const lists = (max: number, value: (n: number) => number) =>
    fc.array(fc.integer({ min: 0, max }).map(value), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(
      lists(1000, (n) => n / 1000),
      holds(scoreScale),
    ),
    { seed: 1 },
  );
  fc.assert(
    fc.property(
      lists(700, (n) => 10 ** (n / 100)),
      holds(logScale),
    ),
    { seed: 1 },
  );
});

test('on the page, a name stays text', () => {
  const model = '"><script>alert(1)';
  const page = sweepPage(sweepOf([model, 'b'].map((model) => [{ method: 'head', model }, [0.5]])));
  expect(tagsIn(page, 'script')).toEqual([]);
  expect(DomUtils.textContent(tagsIn(page, 'td')[1])).toBe(`Head only, ${model}`);
});
