import { describe, expect, it } from 'vitest';
import { Random } from '../random.ts';
import { fitScaledHead, headLogits } from '../tasks/classify/head.ts';
import { argmax, macroF1 } from '../train/metrics.ts';
import { scoreClusters } from './cluster-scores.ts';
import { compareModels } from './compare.ts';
import cases from './fixtures/sklearn.json';
import { geometryOf } from './geometry.ts';
import { gramOf } from './gram.ts';
import { graphStructures } from './graph.ts';
import { kMeans } from './k-means.ts';
import { analysisOptions } from './options.ts';
import { Partition } from './partition.ts';
import { probeByShots, probeGain } from './probe.ts';
import { drawSample } from './sample.ts';
import { sectionsOf } from './sections.ts';
import { planStudy } from './study.ts';

const breathe = async () => {};

/** To six figures: scikit-learn puts a lone note 1e-8 from itself, the root of its rounding. */
const about = (expected: unknown) =>
  JSON.parse(JSON.stringify(expected), (_, value) =>
    typeof value === 'number'
      ? expect.closeTo(value, 6 - Math.ceil(Math.log10(Math.abs(value) || 1)))
      : value,
  );

describe.each(cases)('on $name vectors, as scikit-learn and SciPy', async (reference) => {
  const gram = await gramOf(reference.vectors, breathe);

  it('measures cosines, alignment, uniformity and the graph', () => {
    expect(geometryOf(gram, reference.classes)).toEqual(about(reference.geometry));
    expect(graphStructures(gram)).toEqual(about(reference.graph));
  });

  it('scores given clusters, one of them a lone note', () => {
    const scores = scoreClusters(new Partition(gram, reference.classes));
    expect(scores).toEqual(about(reference.classScores));
  });

  it('finds the same clusters', () => {
    const found = kMeans(gram, 4, new Random(0));
    expect({ inertia: found.inertia, scores: scoreClusters(found) }).toEqual(
      about(reference.kMeans),
    );
  });
});

it('gives finite measures for notes that are all the same', async () => {
  const gram = await gramOf(Array(6).fill([0.6, 0.8]), breathe);
  const scores = { k: 3, silhouette: 0, daviesBouldin: 0, calinskiHarabasz: 1 };
  expect(scoreClusters(kMeans(gram, 3, new Random(0)))).toEqual(scores);
  expect(graphStructures(gram)[0]).toMatchObject({ components: 1, meanDegree: 5 });
  expect(geometryOf(gram, Array(6).fill(-1))).toEqual({ cosine: { all: 1 }, uniformity: 0 });
});

/** An encoder whose vectors point at their class, through so much noise. */
function encoded(noise: number) {
  const random = new Random(5);
  const vector = (own: number) => {
    const raw = new Float32Array(8).map((_, i) => +(i === own) + noise * (random.uniform() - 0.5));
    return raw.map((value) => value / Math.hypot(...raw));
  };
  const notes = (length: number) => {
    const truth = Array.from({ length }, (_, i) => i % 3);
    return { truth, rows: truth.map(vector) };
  };
  return [{ ...notes(60), names: [5, 6, 7].map(vector) }, notes(150)] as const;
}

describe('the probe', () => {
  const options = { shots: [1, 20], draws: 4, seed: 0 };

  it('rises with shots, to the score of the frozen head on every note', async () => {
    const [pool, test] = encoded(2);
    const [one, all] = await probeByShots(pool, test, options);
    const head = fitScaledHead(pool, false);
    const answers = test.rows.map((row) => argmax(headLogits(head, row)));
    expect(all.macroF1).toBeCloseTo(macroF1(test.truth, answers, 3), 6);
    expect(new Set(one.draws).size).toBe(4);
    expect(one.interval.high).toBeLessThan(all.interval.low);
  });

  it('finds a gain that overlapping intervals hide, and none over itself', async () => {
    const [, worse] = await probeByShots(...encoded(2.6), options);
    const [, better] = await probeByShots(...encoded(2), options);
    expect(better.interval.low).toBeLessThan(worse.interval.high);
    expect(probeGain(worse, better).interval.low).toBeGreaterThan(0);
    expect(probeGain(worse, worse)).toEqual({ gain: 0, interval: { low: 0, high: 0 } });
  });

  it('is less sure when the test notes are of few patients', async () => {
    const [pool, test] = encoded(2);
    const width = async (groups?: string[]) => {
      const [, { interval }] = await probeByShots(pool, { ...test, groups }, options);
      return interval.high - interval.low;
    };
    expect(await width(test.truth.map((_, i) => `p${i % 5}`))).toBeGreaterThan(await width());
  });
});

it('samples evenly from a long stream, the same for a seed, and preferred items first', async () => {
  const stream = [...Array(5000).keys()];
  const { items, total } = await drawSample(stream, 500, 1, (i) => i < 100);
  expect([total, new Set(items).size, Math.max(...items.slice(0, 100))]).toEqual([5000, 500, 99]);
  expect(Math.abs(items.filter((i) => i >= 2550).length - 200)).toBeLessThan(30);
  expect((await drawSample(stream, 500, 1, (i) => i < 100)).items).toEqual(items);
  expect((await drawSample(stream, 500, 2, (i) => i < 100)).items).not.toEqual(items);
});

describe('a comparison', () => {
  const notes = Array.from({ length: 400 }, (_, i) => ({
    id: String(i),
    text: `note ${i}`,
    ...(i < 150 && { label: 'abc'[i % 3], patient: `p${i >> 1}` }),
    ...(i === 150 && { labels: ['a', 'b'] }),
  }));
  const options = analysisOptions.parse({ sample: 399, shots: [4, 500], draws: 2 });

  it('keeps patients on one side of the probe, and says what it leaves out', async () => {
    const { probe, notes: drawn, warnings } = await planStudy(notes, options);
    const taught = new Set(probe!.pool.map((i) => drawn[i].patient));
    expect(probe!.test.filter((i) => taught.has(drawn[i].patient))).toEqual([]);
    expect([probe!.pool.length + probe!.test.length, probe!.shots]).toEqual([150, [4]]);
    expect(warnings.join()).toMatch(/1 note with several labels.*at 500 or more/);
    await expect(planStudy(notes.slice(0, 2), options)).rejects.toThrow(/too few notes/);
  });

  it('ranks an encoder that knows the classes above one that does not', async () => {
    const study = await planStudy(notes, { ...options, sample: 160 });
    const comparison = await compareModels(study, ['noisy', 'clear'], async (model) => {
      const [{ names }, { rows }] = encoded(model === 'clear' ? 0.3 : 30);
      return { names, rows: study.notes.map(({ id }) => rows[+id % 150]) };
    });
    const { models, counts } = comparison;
    const [noisy, clear] = models;
    expect(counts).toMatchObject({ measured: 160, labelled: 150 });
    expect([clear.clusters.k, clear.probe[0].macroF1]).toEqual([3, 1]);
    expect(clear.classes!.silhouette).toBeGreaterThan(noisy.classes!.silhouette + 0.5);
    expect(clear.probe[0].overFirst!.interval.low).toBeGreaterThan(0.3);

    const probed = (shown: typeof models) =>
      String(sectionsOf({ ...comparison, models: shown })[0].blocks);
    expect(probed(models)).toMatch(/\+0\.\d{3} \(0\.\d{3} to .*has read the held-out ones/);
    expect(probed([noisy])).not.toContain('has read the held-out ones');
  });
});
