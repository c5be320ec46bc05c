import { expect, test } from 'vitest';
import { Random } from '../../random.ts';
import { chooseBlend } from './blend.ts';

const truth = Array.from({ length: 600 }, (_, i) => i % 3);

/** Logits that favour the right label by `skill`, under noise of a few units. */
function model(skill: number, seed: number) {
  const random = new Random(seed);
  const noise = () => 2 * (random.uniform() + random.uniform() + random.uniform());
  return truth.map((label) =>
    Float32Array.from([0, 1, 2], (i) => noise() + (i === label ? skill : 0)),
  );
}

function baselineShare(transformer: number, baseline: number, mayMix = true) {
  const [first, second] = [model(transformer, 1), model(baseline, 2)];
  const heldOut = truth.map((label, i) => ({ transformer: first[i], baseline: second[i], label }));
  const blend = chooseBlend(heldOut, mayMix);
  return blend.baseline / (blend.baseline + blend.transformer);
}

test('each model gets a say in line with its skill', () => {
  expect(baselineShare(1.5, 0)).toBeLessThan(0.1);
  expect(baselineShare(1.5, 1.5)).toBeCloseTo(0.5, 0.5);
  expect(baselineShare(0, 1.5)).toBeGreaterThan(0.9);
  expect(baselineShare(0, 1.5, false)).toBe(0);
});
