/** What attention and its gradient share: a task is one head of one sequence. */
import { byColumns, rowWords } from './operand';
import { at, roundUp } from './simd';
import { PANEL, multiply } from './tile';

/** The fields of a span, as `src/tensor/spans.ts` lays them out. */
export const FIRST_QUERY = 0;
export const QUERIES = 1;
export const FIRST_KEY = 2;
export const KEYS = 3;

/** @inline */
export function spanField(spans: usize, sequence: i32, field: i32): i32 {
  return load<i32>(at(spans, 4 * sequence + field));
}

/**
 * The dot products of `seen` rows of `keys` (from `byRows`), from `first` on, with `count` strided
 * `queries`: [seen, count], with rows `outStride` apart. `buffer` and `block` each hold the queries.
 */
export function againstKeys(
  shorts: bool,
  keys: usize,
  first: i32,
  seen: i32,
  queries: usize,
  stride: i32,
  count: i32,
  size: i32,
  scale: f32,
  buffer: usize,
  block: usize,
  out: usize,
  outStride: i32,
): void {
  const words = rowWords(shorts, size);
  const columns = roundUp(count, PANEL);
  byColumns(shorts, queries, stride, count, size, scale, buffer, block, columns);
  const rows = at(keys, first * words);
  multiply(shorts, rows, words, 1, block, columns, out, outStride, seen, columns, words);
}
