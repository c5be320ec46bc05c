import { beforeAll, beforeEach, expect, test } from 'vitest';
import { testHost } from '#test-host';
import type { Encoder } from '../../model/encoder.ts';
import { tinyCheckpoint } from '../../model/testing/fixtures.ts';
import { Random } from '../../random.ts';
import { openCpu } from '../../tensor/cpu/open.ts';
import { findWords } from '../classify/words.ts';
import { cutSegments, drawSegments } from './segments.ts';

let encoder: Encoder;
beforeAll(async () => {
  const device = await openCpu(testHost, { threads: 1 });
  return () => device.close();
});

beforeEach(async () => void (encoder = { checkpoint: await tinyCheckpoint() }));

const onKnee = (words: readonly string[]) =>
  Float32Array.from(words, (word) => (word === 'knee' ? 5 : 0));

test('any text is cut with no token lost, and priors stay on their words', () => {
  const random = new Random(0);
  const bits = [
    'knee',
    'chest',
    'pT2N0',
    '😀',
    'é',
    '膝',
    '.',
    '...',
    '\r\n',
    '\u200b',
    ' ',
    ' ',
    ' ',
  ];
  const [knee] = encoder.checkpoint.tokenizer.encode('knee').ids;
  for (let trial = 0; trial < 300; trial++) {
    const text = Array.from(
      { length: random.below(80) },
      () => bits[random.below(bits.length)],
    ).join('');
    const size = 8 + random.below(20);
    const segments = cutSegments(encoder, text, size, onKnee);
    const words = findWords(text);
    expect(segments.flatMap(({ ids }) => [...ids])).toEqual([
      ...encoder.checkpoint.tokenizer.encode(text).ids,
    ]);
    for (const { ids, prior, wordOf } of segments) {
      expect(ids.length).toBeLessThanOrEqual(size);
      ids.forEach((id, i) => {
        const isKnee = words[wordOf[i]]?.plain === 'knee';
        if (prior[i] > 0 || id === knee) expect(prior[i] > 0).toBe(isKnee);
      });
    }
  }
});

test('a segment ends with a sentence where one ends near enough', () => {
  const text = 'the patient with chest pain and a fall. the knee and the hip and the skin';
  expect(cutSegments(encoder, text, 11, onKnee).map(({ ids }) => ids.length)).toEqual([9, 8]);
});

test('a draw always has the telling segment, and estimates sums without bias', () => {
  const filler = 'please review the patient after the clinic. '.repeat(20);
  const segments = cutSegments(encoder, `${filler}knee knee knee knee. ${filler}`, 8, onKnee);
  const mass = (own: { prior: Float32Array }) => own.prior.reduce((a, b) => a + Number(b === 0), 0);
  const random = new Random(0);
  const draws = Array.from({ length: 4000 }, () => drawSegments(segments, 40, random));
  const held = draws.filter((draw) => draw.some(({ prior }) => prior.includes(5)));
  expect(held.length).toBeGreaterThan(0.99 * draws.length);
  expect(Math.max(...draws.map(({ length }) => length))).toBeLessThanOrEqual(5);
  const estimate =
    draws.flat().reduce((sum, own) => sum + own.weight * mass(own), 0) / draws.length;
  expect(estimate / segments.reduce((sum, own) => sum + mass(own), 0)).toBeCloseTo(1, 1);
});
