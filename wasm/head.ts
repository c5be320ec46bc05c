/** What attention and its gradient share: a task is one head of one sequence. */
import { byColumns, rowWords } from './operand';
import { at, roundUp } from './simd';
import { PANEL, multiply } from './tile';

/** The task's first token. @inline */
export function startOf(task: i32, heads: i32, starts: usize): i32 {
  return load<i32>(at(starts, task / heads));
}

/** @inline */
export function lengthOf(task: i32, heads: i32, starts: usize): i32 {
  return startOf(task + heads, heads, starts) - startOf(task, heads, starts);
}

/** The task's columns of row `token`, in a matrix whose rows are `stride` apart. @inline */
export function headOf(
  matrix: usize,
  stride: i32,
  token: i32,
  task: i32,
  heads: i32,
  size: i32,
): usize {
  return at(matrix, token * stride + (task % heads) * size);
}

/** The row of `logSums`, and of the dropout mask, for the task's head at `token`. @inline */
export function headRow(token: i32, task: i32, heads: i32): i32 {
  return token * heads + (task % heads);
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
