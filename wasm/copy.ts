/** Moves blocks of 32-bit words between layouts. Strides count words. */
import { PANEL } from './tile';
import { at, loadPart, roundUp, storePart } from './simd';

/** Copies a block, and pads each row with zeros to whole panels. */
export function copyRows(
  source: usize,
  sourceStride: i32,
  target: usize,
  targetStride: i32,
  rows: i32,
  columns: i32,
): void {
  const padded = roundUp(columns, PANEL);
  for (let row = 0; row < rows; row++) {
    const from = at(source, row * sourceStride);
    const to = at(target, row * targetStride);
    for (let i = 0; i < padded; i += 4) v128.store(at(to, i), loadPart(from, i, columns));
  }
}

/** Writes the transpose of a [rows, columns] block, and nothing outside it. */
export function transpose(
  source: usize,
  sourceStride: i32,
  target: usize,
  targetStride: i32,
  rows: i32,
  columns: i32,
): void {
  for (let row = 0; row < rows; row += 4) {
    const first = at(source, row * sourceStride);
    const second = at(source, min(row + 1, rows - 1) * sourceStride);
    const third = at(source, min(row + 2, rows - 1) * sourceStride);
    const fourth = at(source, min(row + 3, rows - 1) * sourceStride);
    for (let column = 0; column < columns; column += 4) {
      const a = v128.load(at(first, column));
      const b = v128.load(at(second, column));
      const c = v128.load(at(third, column));
      const d = v128.load(at(fourth, column));
      const abLow = i32x4.shuffle(a, b, 0, 4, 1, 5);
      const cdLow = i32x4.shuffle(c, d, 0, 4, 1, 5);
      const abHigh = i32x4.shuffle(a, b, 2, 6, 3, 7);
      const cdHigh = i32x4.shuffle(c, d, 2, 6, 3, 7);
      const out = at(target, column * targetStride);
      storePart(out, row, rows, i64x2.shuffle(abLow, cdLow, 0, 2));
      if (column + 1 === columns) break;
      storePart(at(out, targetStride), row, rows, i64x2.shuffle(abLow, cdLow, 1, 3));
      if (column + 2 === columns) break;
      storePart(at(out, 2 * targetStride), row, rows, i64x2.shuffle(abHigh, cdHigh, 0, 2));
      if (column + 3 === columns) break;
      storePart(at(out, 3 * targetStride), row, rows, i64x2.shuffle(abHigh, cdHigh, 1, 3));
    }
  }
}

/** Copies a block to row-major order, from a matrix with either stride equal to 1. */
export function gather(
  source: usize,
  rowStride: i32,
  columnStride: i32,
  target: usize,
  targetStride: i32,
  rows: i32,
  columns: i32,
): void {
  if (columnStride === 1) copyRows(source, rowStride, target, targetStride, rows, columns);
  else transpose(source, columnStride, target, targetStride, columns, rows);
}
