/** Kernels that move and sum whole rows: embedding, pooling and addition. */
import { at, madd, storePart } from './simd';

/** `target = scale · row + base`. An address of 0 stands for a row of zeros. */
export function addRow(row: usize, scale: f32, base: usize, target: usize, width: i32): void {
  const zero = f32x4.splat(0);
  const factor = f32x4.splat(scale);
  for (let i = 0; i < width; i += 4) {
    const values = row ? v128.load(at(row, i)) : zero;
    storePart(target, i, width, madd(values, factor, base ? v128.load(at(base, i)) : zero));
  }
}

export function add(from: i32, to: i32, _scratch: usize, a: usize, b: usize, out: usize): void {
  addRow(at(a, from), 1, at(b, from), at(out, from), to - from);
}

export function embed(
  from: i32,
  to: i32,
  _scratch: usize,
  table: usize,
  ids: usize,
  base: usize,
  out: usize,
  width: i32,
): void {
  for (let token = from; token < to; token++) {
    const id = load<i32>(at(ids, token));
    const row: usize = id < 0 ? 0 : at(table, id * width);
    addRow(row, 1, at(base, token * width), at(out, token * width), width);
  }
}

/** A task owns entries `from` to `to` of the table, so no two threads add to one row. */
export function embedGradient(
  from: i32,
  to: i32,
  _scratch: usize,
  dy: usize,
  ids: usize,
  dTable: usize,
  tokens: i32,
  width: i32,
): void {
  memory.fill(at(dTable, from * width), 0, at(0, (to - from) * width));
  for (let token = 0; token < tokens; token++) {
    const id = load<i32>(at(ids, token));
    const row = at(dTable, id * width);
    if (id >= from && id < to) addRow(at(dy, token * width), 1, row, row, width);
  }
}

export function pool(
  sequence: i32,
  _to: i32,
  _scratch: usize,
  x: usize,
  starts: usize,
  out: usize,
  width: i32,
): void {
  const start = load<i32>(at(starts, sequence));
  const end = load<i32>(at(starts, sequence + 1));
  const mean = at(out, sequence * width);
  for (let token = start; token < end; token++) {
    addRow(at(x, token * width), 1 / f32(end - start), token === start ? 0 : mean, mean, width);
  }
}

export function poolGradient(
  sequence: i32,
  _to: i32,
  _scratch: usize,
  dy: usize,
  starts: usize,
  dx: usize,
  width: i32,
): void {
  const start = load<i32>(at(starts, sequence));
  const end = load<i32>(at(starts, sequence + 1));
  for (let token = start; token < end; token++) {
    addRow(at(dy, sequence * width), 1 / f32(end - start), 0, at(dx, token * width), width);
  }
}
