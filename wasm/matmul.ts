/** The f32 product of two strided matrices. A task is one block of the result. */
import { gather } from './copy';
import { dropped, rowKey } from './dropout';
import { at, madd, storePart } from './simd';
import { multiply } from './tile';

const BLOCK = 64;
/** How much of the depth is taken at once, so that its part of `b` stays in the cache. */
const SLICE = 128;

export function matmulScratch(): usize {
  return at(0, (SLICE + 2 * BLOCK) * BLOCK);
}

export function matmulTasks(rows: i32, columns: i32): i32 {
  return ((rows + BLOCK - 1) / BLOCK) * ((columns + BLOCK - 1) / BLOCK);
}

export function matmul(
  task: i32,
  _to: i32,
  scratch: usize,
  a: usize,
  aRowStride: i32,
  aColumnStride: i32,
  b: usize,
  bRowStride: i32,
  bColumnStride: i32,
  out: usize,
  outStride: i32,
  rows: i32,
  columns: i32,
  depth: i32,
  scale: f32,
  bias: usize,
  accumulate: bool,
  seed: u32,
  threshold: i32,
): void {
  const across = (columns + BLOCK - 1) / BLOCK;
  const top = (task / across) * BLOCK;
  const left = (task % across) * BLOCK;
  const height = min(BLOCK, rows - top);
  const width = min(BLOCK, columns - left);
  const stride = (width + 7) & -8;
  const sums = scratch;
  const partial = at(sums, BLOCK * BLOCK);
  const slice = at(partial, BLOCK * BLOCK);

  for (let start = 0; start < depth; start += SLICE) {
    const size = min(SLICE, depth - start);
    const bBlock = at(b, start * bRowStride + left * bColumnStride);
    const aBlock = at(a, top * aRowStride + start * aColumnStride);
    const target = start === 0 ? sums : partial;
    gather(bBlock, bRowStride, bColumnStride, slice, stride, size, width);
    multiply(
      false,
      aBlock,
      aRowStride,
      aColumnStride,
      slice,
      stride,
      target,
      stride,
      height,
      width,
      size,
    );
    if (start === 0) continue;
    for (let i = 0; i < height * stride; i += 4) {
      v128.store(at(sums, i), f32x4.add(v128.load(at(sums, i)), v128.load(at(partial, i))));
    }
  }

  const factor = f32x4.splat(scale);
  for (let row = 0; row < height; row++) {
    const key = rowKey(seed, top + row);
    const source = at(sums, row * stride);
    const target = at(out, (top + row) * outStride + left);
    for (let i = 0; i < width; i += 4) {
      let base = accumulate ? v128.load(at(target, i)) : f32x4.splat(0);
      if (bias) base = f32x4.add(base, v128.load(at(bias, left + i)));
      const sum = dropped(v128.load(at(source, i)), key, left + i, threshold);
      storePart(target, i, width, madd(sum, factor, base));
    }
  }
}
