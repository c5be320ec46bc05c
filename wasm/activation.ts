/** Activations, alone or gated. A kind is an index into `ACTIVATIONS`, in `src/tensor/kernels.ts`. */
import { geluOf, geluSlope } from './gelu';
import { at, constant, exp2, madd, storePart } from './simd';

export const GELU = 1;
const GELU_TANH = 2;
const RELU = 3;
const SILU = 4;
const TANH = 5;

const ONE = memory.data<f32>([1]);
const MINUS_LOG2_E = memory.data<f32>([-1.44269504]);
const HIGHEST_EXPONENT = memory.data<f32>([60]);
/** The tanh form of GELU is `x · σ(a·x³ + b·x)`. These are a, b and 3a. */
const CUBIC = memory.data<f32>([0.07135481627, 1.595769122, 0.2140644488]);

/** @inline */
function sigmoid(x: v128): v128 {
  const exponent = f32x4.pmin(f32x4.mul(x, constant(MINUS_LOG2_E)), constant(HIGHEST_EXPONENT));
  return f32x4.div(constant(ONE), f32x4.add(constant(ONE), exp2(exponent, false)));
}

/** The σ of the three activations that are made from it. @inline */
function sigmoidFor(kind: i32, x: v128): v128 {
  let argument = x;
  if (kind === TANH) argument = f32x4.add(x, x);
  if (kind === GELU_TANH) {
    argument = f32x4.mul(x, madd(f32x4.mul(x, x), constant(CUBIC, 0), constant(CUBIC, 1)));
  }
  return sigmoid(argument);
}

/** @inline */
function valueOf(kind: i32, x: v128): v128 {
  if (kind === GELU) return geluOf(x);
  if (kind === RELU) return f32x4.pmax(x, f32x4.splat(0));
  if (!kind) return x;
  const share = sigmoidFor(kind, x);
  return kind === TANH ? f32x4.sub(f32x4.add(share, share), constant(ONE)) : f32x4.mul(x, share);
}

/** @inline */
function slopeOf(kind: i32, x: v128): v128 {
  if (kind === GELU) return geluSlope(x);
  if (kind === RELU) return v128.and(constant(ONE), f32x4.gt(x, f32x4.splat(0)));
  if (!kind) return constant(ONE);
  const share = sigmoidFor(kind, x);
  const rise = f32x4.mul(share, f32x4.sub(constant(ONE), share));
  if (kind === TANH) return f32x4.mul(rise, f32x4.splat(4));
  if (kind === SILU) return madd(x, rise, share);
  const inner = madd(f32x4.mul(x, x), constant(CUBIC, 2), constant(CUBIC, 1));
  return madd(f32x4.mul(x, rise), inner, share);
}

/** `out = activation(x) ∘ factors`, where 0 stands for a row of ones. `out` may be `x`. */
export function activateRow(kind: i32, x: usize, factors: usize, out: usize, width: i32): void {
  for (let i = 0; i < width; i += 4) {
    let value = valueOf(kind, v128.load(at(x, i)));
    if (factors) value = f32x4.mul(value, v128.load(at(factors, i)));
    storePart(out, i, width, value);
  }
}

/** The rows of `x` are `stride` long: twice `width` if they are gated. */
export function activate(
  from: i32,
  to: i32,
  _scratch: usize,
  x: usize,
  out: usize,
  stride: i32,
  width: i32,
  kind: i32,
): void {
  for (let row = from; row < to; row++) {
    const inputs = at(x, row * stride);
    activateRow(kind, inputs, stride > width ? at(inputs, width) : 0, at(out, row * width), width);
  }
}

export function activateGradient(
  from: i32,
  to: i32,
  _scratch: usize,
  dy: usize,
  x: usize,
  dx: usize,
  stride: i32,
  width: i32,
  kind: i32,
): void {
  const gated = stride > width;
  for (let row = from; row < to; row++) {
    const incoming = at(dy, row * width);
    const inputs = at(x, row * stride);
    const target = at(dx, row * stride);
    for (let i = 0; i < width; i += 4) {
      let gradient = f32x4.mul(slopeOf(kind, v128.load(at(inputs, i))), v128.load(at(incoming, i)));
      if (gated) gradient = f32x4.mul(gradient, v128.load(at(inputs, width + i)));
      storePart(target, i, width, gradient);
    }
    if (gated) activateRow(kind, inputs, incoming, at(target, width), width);
  }
}
