import * as tf from '@tensorflow/tfjs';
import fc from 'fast-check';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { testHost } from '#test-host';
import { openData } from '../../../data/read.ts';
import { fixture } from '../../../model/testing/fixtures.ts';
import { Random } from '../../../random.ts';
import { Engine } from '../../engine.ts';
import { relationOptions } from '../options.ts';
import { planRelations } from '../plan.ts';
import { rowsOf } from '../rows.ts';
import { markUp } from './markup.ts';
import { sceneMaker } from './scene.ts';
import { fitSpotter } from './spotter.ts';
import { markedPairs, pairOf } from './testing/pairs.ts';
import { decide, fitVerdict } from './verdict.ts';

const [pairs, unseen] = [markedPairs(60), markedPairs(15, 1)];
const plan = (documents, options = {}) => planRelations(documents, relationOptions.parse(options));
const relabelled = (names) =>
  pairs.map((own) => ({ ...own, label: names[own.label] ?? own.label }));
let engine: Engine;

const train = (options = {}, documents = pairs) =>
  engine.train('relations', documents, { model: fixture('tiny-bert'), ...options });

async function load({ files }, changes = {}) {
  const model = (await engine.load(files, undefined, changes)).as('relations');
  onTestFinished(() => model.dispose());
  return model;
}

beforeAll(async () => {
  engine = await Engine.open(testHost, { device: 'cpu', threads: 1 });
  return () => engine.close();
});

describe('what the encoder reads', () => {
  const tokenizer = { encode: (text) => ({ ids: Int32Array.from(text, (c) => c.codePointAt(0)) }) };
  let sceneOf;
  beforeAll(async () => {
    sceneOf = sceneMaker(await fitSpotter(pairs, async () => {}));
  });
  const read = (text, markup = {}) =>
    markUp(sceneOf(pairOf(text)), { tokenizer, window: 200, standIn: 'x', ...markup });
  const spelt = (ids) => String.fromCodePoint(...ids).trim();

  test.each([
    ['😀 [fever] after cough; {rash}.', '😀 @ pain @ after x; # pain #.'],
    ['{rash} after [fever]', '# pain # after @ pain @'],
    ['[fever] after cough, {rash} and itch; mild', '@ pain @ after # pain #; mild'],
    ['mild [fever], cough (rash) or {itch}', 'mild @ pain @, # pain #'],
    ['[fever] and cough after {rash}', '@ pain @ and x after # pain #'],
    ['[Fever] after {rash}; fever', '@ pain a @ after # pain #; x a'],
    ['mild [left {knee}]; mild', 'mild @ pain @ # pain #; mild'],
  ])('%s', (text, wanted) => {
    expect(spelt(read(text).ids)).toBe(wanted);
  });

  test('mentions that are shown keep their words', () => {
    expect(spelt(read('[Fever] after cough; {rash}', { standIn: undefined }).ids)).toBe(
      '@ pain: Fever @ after cough; # pain: rash #',
    );
  });

  test('both mentions fit any window, however long the text', () => {
    const filler = fc.nat(300).map((words) => 'the '.repeat(words));
    const window = fc.integer({ min: 30, max: 200 });
    fc.assert(
      fc.property(filler, filler, filler, window, fc.boolean(), (a, b, c, window, isReversed) => {
        const [early, late] = isReversed ? ['{rash}', '[fever]'] : ['[fever]', '{rash}'];
        const { ids, mentions, isCut } = read(`${a}${early} ${b}${late} ${c}`, { window });
        expect(ids.length).toBeLessThanOrEqual(window);
        const [first, second] = mentions.map(({ start, end }) => spelt(ids.slice(start, end)));
        expect(`${first}|${second}`).toMatch(/^@.*@\|#.*#$/);
        expect(isCut).toBe(!spelt(ids).includes(isReversed ? `# ${b}@` : `@ ${b}#`));
      }),
      { seed: 1, numRuns: 40 },
    );
  });
});

describe('a plan', () => {
  test('keeps a document and a text on one side, and validates if it can', () => {
    const many = markedPairs(700).map((own) => ({
      ...own,
      text: `${own.text} ${parseInt(own.id) % 650}`,
    }));
    const { train, validation, test, labels } = plan(many);
    expect(labels).toEqual(['follows', 'joins']);
    expect(Math.min(validation.length, test.length)).toBeGreaterThan(100);
    for (const keyOf of [({ text }) => text, ({ metadata }) => metadata.document]) {
      const sizes = [train, validation, test].map((part) => new Set(part.map(keyOf)).size);
      expect(sizes[0] + sizes[1] + sizes[2]).toBe(new Set(many.map(keyOf)).size);
    }
  });

  test('finds the label for no relation, or is told it', () => {
    expect(plan(relabelled({ none: 'No_Relation' })).labels).toEqual(['follows', 'joins']);
    const odd = relabelled({ none: 'apart', joins: 'negative' });
    expect(plan(odd, { unrelatedLabel: 'apart' }).labels).toEqual(['follows', 'negative']);
    expect(plan(relabelled({ none: 'apart' })).warnings.join()).toMatch(/No label seems to mean/);
    expect(() => plan(pairs, { unrelatedLabel: 'apart' })).toThrow(/No pair is labelled "apart"/);
    expect(() => plan(relabelled({ follows: 'no', joins: 'no' }))).toThrow(/is related/);
  });

  test("reads a table's label, whatever its column is called, and not a mention's type", async () => {
    const rows = ['causes,a,b', 'none,b,a', 'causes,a,a'].map(
      (own) => `one in two,0,3,7,10,${own}`,
    );
    const header = 'text,e1_start,e1_end,e2_start,e2_end,relation,e1_type,e2_type';
    const labelColumn = async (first) => {
      const blob = new Blob([[first, ...rows].join('\n')]);
      return (await openData({ name: 'a.csv', blob }, {}, { pairLabel: true })).columns.label;
    };
    expect(await labelColumn(header)).toBe('relation');
    await expect(labelColumn(header.replace('relation', 'document'))).rejects.toThrow(/label/);
    expect(await labelColumn('text,a,b,c,d,category,e,f')).toBeUndefined();
  });
});

test('held-out pairs show which model to trust', () => {
  const random = new Random(0);
  const heldOut = Array.from({ length: 600 }, () => {
    const label = random.below(3);
    const noisy = (signal) =>
      Float32Array.from([0, 1, 2], (own) => 3 * random.uniform() + (own === label ? signal : 0));
    return { label, opinions: [noisy(0), noisy(2)] };
  });
  const verdict = fitVerdict(heldOut, { models: 2, classes: 3, hasUnrelated: true });
  expect(Math.abs(verdict.weights[0])).toBeLessThan(0.2);
  expect(verdict.weights[1]).toBeGreaterThan(1.5);
  const doubtful = [Float32Array.of(9, 0, 1)];
  const always = fitVerdict([], { models: 1, classes: 3, hasUnrelated: false });
  expect(decide(always, doubtful).label).toBe(2);
});

test('the encoder learns which pair is marked, and an answer depends on its own row alone', async () => {
  const run = await train({ epochs: 40, learningRate: 0.005, holdout: 0.2 });
  // The lexical model would pass by itself, but it has no part in the loss.
  expect(run.summary.report.losses.at(-1).value).toBeLessThan(0.4);
  const model = await load(run);
  const tested = run.findings.test.map(({ id }) => pairs.find((pair) => pair.id === id));
  expect((await model.score(tested)).readings).toEqual(run.findings.test);

  const unlabelled = unseen.map((pair) => ({ ...pair, label: undefined }));
  const scores = await model.evaluate([...unseen, ...unlabelled]);
  expect(scores).toMatchObject({ n: unseen.length, microF1: 1 });
  expect(Object.keys(scores.perLabel)).toEqual(['follows', 'joins']);
  const answers = await model.predict(unlabelled);
  expect(answers).toEqual(await model.predict(unseen));
  const related = unseen.findIndex(({ label }) => label !== 'none');
  expect(await model.predict([unlabelled[related]])).toEqual([answers[related]]);
  await expect(model.evaluate(unlabelled)).rejects.toThrow(/nothing to score/);
  await expect(model.predict([{ id: 'a', text: 'fever' }])).rejects.toThrow(/mark two mentions/);
});

test.each(['prompt', 'prefix', 'full', 'head'])(
  '%s trains, loads, and leaves nothing on the device',
  async (method) => {
    // The base model packs some weights when they are first needed, and keeps them.
    await train({ method, epochs: 1, promptLength: 2, shots: 8 });
    const before = tf.memory().numTensors;
    const run = await train({ method, epochs: 1, promptLength: 2 });
    expect(tf.memory().numTensors).toBe(before);
    expect((await (await load(run)).evaluate(unseen)).microF1).toBeGreaterThan(0.9);
  },
);

test('the baseline answers by a threshold that can change, and keeps no rare word or name', async () => {
  const signed = pairs.map((pair, i) => ({
    ...pair,
    text: `${pair.text} ${i < 2 ? 'zygoma' : ''} by Dr Quixote`,
  }));
  const run = await train({ method: 'baseline' }, signed);
  const saved = new TextDecoder().decode(run.files['pairs.json']);
  expect(saved).toContain('after');
  expect(saved).not.toMatch(/zygo|quix/i);
  const pair = pairOf('😀 mild [cough] after {rash} ; itch no fever');
  expect(await (await load(run)).predict([pair])).toMatchObject([
    {
      spans: [{ text: 'cough' }, { text: 'rash' }],
      relations: [{ from: 0, to: 1, label: 'follows' }],
    },
  ]);
  const broken = { ...pair, spans: pair.spans.slice(1) };
  const answers = await (await load(run, { threshold: 1 })).predict([pair, broken]);
  expect(answers[0].relations).toEqual([]);
  expect(answers.flatMap(rowsOf)).toMatchObject([
    { relation: undefined, 'from.text': 'cough', 'to.text': 'rash' },
    { relation: undefined, 'from.text': undefined, 'to.text': undefined },
  ]);
  expect(Object.keys(run.summary.report.scores)).toEqual(['kind', 'model']);
  const damaged = new TextEncoder().encode(saved.replace('"weights": [', '"weights": [1,'));
  await expect(load({ files: { ...run.files, 'pairs.json': damaged } })).rejects.toThrow(/damaged/);
});

test("the mentions' words are read only where they tell the label", async () => {
  const showsMentions = async (documents) => {
    const { files } = await train({ method: 'baseline' }, documents);
    return JSON.parse(new TextDecoder().decode(files['pairs.json'])).showsMentions;
  };
  const byName = pairs.map((pair) => {
    const [{ start }] = pair.spans;
    return { ...pair, label: pair.text[start] < 'i' ? 'early' : 'none' };
  });
  expect([await showsMentions(pairs), await showsMentions(byName)]).toEqual([false, true]);
});
