import { expect, test } from 'vitest';
import type { LabelledDocument } from '../../data/document.ts';
import { Random } from '../../random.ts';
import { folds } from '../../train/folds.ts';
import { argmax, softmax } from '../../train/metrics.ts';
import { Baseline, fitBaseline } from './baseline.ts';
import { findWords } from './words.ts';

const labels = ['a', 'b'];
const labelling = { labels, multiLabel: false };
const fit = (documents: LabelledDocument[]) =>
  fitBaseline(documents, labelling, folds(documents, 5, 0));

/** Notes that alternate between two phrases, among random words. */
function notes(phrases: string[], n = 40): LabelledDocument[] {
  const random = new Random(0);
  const filler = () => Array.from({ length: 10 }, () => `w${random.below(60)}`).join(' ');
  return Array.from({ length: n }, (_, i) => ({
    id: `${i}`,
    text: `${filler()} ${phrases[i % 2]} ${filler()}`,
    label: labels[i % 2],
  }));
}

test.each([
  ['words', ['chest pain', 'knee swelling'], ['CHEST', 'Knee']],
  ['unseen forms', ['cardiology', 'arthroscopy'], ['cardiologist', 'arthroscopic']],
  ['word order', ['fever, no cough', 'cough, no fever'], ['no cough', 'no fever']],
  ['a plus sign', ['ER+', 'ER-'], ['ER+', 'ER-']],
  ['other scripts', ['患者胸痛', 'боль в колене'], ['胸痛', 'КОЛЕНЕ']],
])('learns from %s', async (_, phrases, probes) => {
  const { baseline } = await fit(notes(phrases));
  expect(probes.map((text) => argmax(baseline.logits(text)))).toEqual([0, 1]);
});

test('on request, it finds a code inside a word that it never saw, and credits that word', async () => {
  const documents = notes(['L4', 'L5']);
  const coded = await fitBaseline(documents, labelling, folds(documents, 5, 0), undefined, {
    codes: true,
  });
  const baseline = Baseline.restore(coded.baseline.state());
  expect(['rtL4x', 'rtL5x'].map((text) => argmax(baseline.logits(text)))).toEqual([0, 1]);
  const [credit] = baseline.credit(findWords('at rtL5x'), [Float64Array.of(-1, 1)]);
  expect([...credit].map(Math.sign)).toEqual([0, 1]);

  const { baseline: plain } = await fit(documents);
  expect(plain.logits('rtL4x')).toEqual(plain.logits('rtL5x'));
});

test('a restored baseline gives the same logits, and a damaged one is refused', async () => {
  const { baseline } = await fit(notes(['constructor pain', '__proto__ swelling']));
  const state = structuredClone(baseline.state());
  const text = 'constructor pains w1';
  expect(Baseline.restore(state).logits(text)).toEqual(baseline.logits(text));
  expect(() => Baseline.restore({ ...state, terms: ['pain'] })).toThrow(/damaged/);
  expect(() => Baseline.restore({ ...state, tensors: {} })).toThrow(/damaged/);
});

test('out-of-fold logits are confident only when there is something to learn', async () => {
  const confidence = async (phrases: string[]) => {
    const { outOfFold } = await fit(notes(phrases, 100));
    return outOfFold.reduce((sum, logits, i) => sum + softmax(logits)[i % 2], 0) / 100;
  };
  expect(await confidence(['chest', 'knee'])).toBeGreaterThan(0.9);
  expect(await confidence(['', ''])).toBeCloseTo(0.5, 1);
});

test.each([
  ['two patients', ['p', 'q', 'p', 'q'], ['1', '2', '3', '4'], false],
  ['two distinct texts', [], ['1', '2', '1', '2'], false],
  ['three patients', ['p', 'q', 'r'], ['1', '2', '3'], true],
])('a name in %s is kept only from three on', async (_, patients, endings, kept) => {
  const named = endings.map((ending, i) => ({
    id: `n${i}`,
    text: `Zyxxy ${ending}`,
    label: 'a',
    patient: patients[i],
  }));
  const { baseline } = await fit([...named, ...notes(['chest', 'knee'])]);
  expect(baseline.state().terms.some((term) => term.includes('yxx'))).toBe(kept);
});

test('with no surviving term the odds are even', async () => {
  const { baseline, outOfFold } = await fit(notes(['chest', 'knee'], 2));
  expect(baseline.state().terms).toEqual([]);
  expect(softmax(Baseline.restore(baseline.state()).logits('chest'))[0]).toBeCloseTo(0.5, 2);
  expect(outOfFold.flatMap((logits) => [...logits]).filter(Number.isFinite)).toHaveLength(4);
});

test('stops when the pause throws', async () => {
  const documents = notes(['chest', 'knee']);
  const stop = () => Promise.reject(new Error('stopped'));
  await expect(fitBaseline(documents, labelling, folds(documents, 5, 0), stop)).rejects.toThrow(
    'stopped',
  );
});
