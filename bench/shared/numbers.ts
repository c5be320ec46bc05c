import { sum } from '../../src/numbers.ts';

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function rounded(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(6));
}

export function cosine(a: readonly number[], b: readonly number[]): number {
  if (a.length !== b.length) throw new Error('The two sides gave vectors of different sizes.');
  const dot = (x: readonly number[], y: readonly number[]): number =>
    sum(x.map((value, i) => value * y[i]));
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

/** Over the texts that `reference` covers, which are the first ones. */
export function worstCosine(vectors: readonly number[][], reference: readonly number[][]): number {
  return Math.min(...reference.map((vector, i) => cosine(vectors[i], vector)));
}
