/** Compares a fused op on the open device with stock ops on the stock back end. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor, Tensor2D } from '@tensorflow/tfjs';
import { expect, vi } from 'vitest';
import { Random } from '../../random.ts';
import { kernels } from '../kernels.ts';
import { differentiate } from '../tape.ts';

/** A tensor's contents, which belong to no back end. */
export interface Values {
  shape: number[];
  values: Float32Array;
}

/** The tensors are matrices or vectors; a test knows which. */
type Compute = (inputs: Record<string, Tensor2D & tf.Tensor1D>) => Tensor;
type Results = Record<string, Values>;
export type Closeness = (actual: Values, expected: Values, name: string) => void;

/** Uniform between `-limit` and `limit`. */
export function random(shape: number[], seed: number, limit = 1): Values {
  const stream = new Random(seed);
  const values = new Float32Array(tf.util.sizeFromShape(shape));
  return { shape, values: values.map(() => (2 * stream.uniform() - 1) * limit) };
}

export function toTensor<T extends Tensor = Tensor2D>({ shape, values }: Values) {
  return tf.tensor(values.slice(), shape) as T;
}

export async function read(tensor: Tensor): Promise<Values> {
  return { shape: tensor.shape, values: Float32Array.from(await tensor.data()) };
}

/** Runs `compute` in a tidy, and reads and frees its result. */
export async function evaluate(compute: () => Tensor) {
  const result = tf.tidy(compute);
  return read(result).finally(() => result.dispose());
}

/** No element is further off than 1e-4 of the largest. A NaN fails. */
export const expectClose: Closeness = (actual, expected, name) => {
  expect(actual.shape, name).toEqual(expected.shape);
  const largest = expected.values.reduce((most, value) => Math.max(most, Math.abs(value)), 0.01);
  const wrong = expected.values.findIndex(
    (value, i) => !(Math.abs(actual.values[i] - value) <= 1e-4 * largest),
  );
  const detail = `${name}[${wrong}] of [${actual.shape.join()}] is ${actual.values[wrong]}, not ${expected.values[wrong]}`;
  expect(wrong, detail).toBe(-1);
};

/** The error's root mean square is under 3% of the truth's. */
export const expectQuantised: Closeness = (actual, expected, name) => {
  expect(actual.shape, name).toEqual(expected.shape);
  const norm = (values: Float32Array) => Math.sqrt(values.reduce((sum, v) => sum + v * v, 0));
  const errors = expected.values.map((value, i) => actual.values[i] - value);
  expect(norm(errors) / norm(expected.values), name).toBeLessThan(0.03);
};

// Silences the stock back end's advice to install another.
tf.enableProdMode();

export async function onStockBackend<T>(compute: () => Promise<T>) {
  const device = tf.getBackend();
  await tf.setBackend('cpu');
  return compute().finally(() => tf.setBackend(device));
}

/** The output off the tape and on it, each input's gradient, and each input afterwards. */
async function run(inputs: Results, compute: Compute): Promise<Results> {
  const names = Object.keys(inputs);
  const results = tf.tidy(() => {
    const tensors = names.map((name) => toTensor<Tensor2D & tf.Tensor1D>(inputs[name]));
    const named = Object.fromEntries(names.map((name, i) => [name, tensors[i]]));
    const found: Record<string, Tensor> = { output: compute(named) };
    const weights = toTensor(random(found.output.shape, 99));
    const { gradients } = differentiate(() => {
      const output = compute(named);
      found['output on the tape'] = tf.keep(output.clone());
      return output.mul(weights).sum();
    }, tensors);
    names.forEach((name, i) => (found[`gradient of ${name}`] = gradients[i]));
    return { ...found, ...named };
  });
  const entries = Object.entries(results).map(async ([name, tensor]) => [name, await read(tensor)]);
  return Object.fromEntries(await Promise.all(entries).finally(() => tf.dispose(results)));
}

/** Fills new tensors with NaN, so that an element which a kernel leaves unwritten is noticed. */
function poisonOutputs() {
  const device = kernels();
  const empty = device.empty.bind(device);
  return vi.spyOn(device, 'empty').mockImplementation((shape) => {
    const tensor = empty(shape);
    const poison = tf.tensor1d(new Float32Array(tensor.size).fill(NaN));
    device.split(poison, [tensor]);
    poison.dispose();
    return tensor;
  });
}

const live = () => ({ tensors: tf.memory().numTensors, buffers: tf.backend().numDataIds() });

/** Checks the value, every gradient, that the inputs are unchanged and that nothing leaks. */
export async function expectSameAsStock(
  inputs: Results,
  fused: Compute,
  stock: Compute,
  closeness = expectClose,
) {
  const expected = await onStockBackend(() => run(inputs, stock));
  const before = live();
  const poison = poisonOutputs();
  const actual = await run(inputs, fused).finally(() => poison.mockRestore());
  for (const name in expected) closeness(actual[name], expected[name], name);
  expect(live(), 'leak').toEqual(before);
}
