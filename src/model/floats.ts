/** The floating-point types that weights are stored in, by their names in safetensors. */
export interface FloatType {
  readonly bytes: number;
  widen(data: ArrayBuffer): Float32Array;
}

export const FLOATS = {
  F64: { bytes: 8, widen: (data) => new Float32Array(new Float64Array(data)) },
  F32: { bytes: 4, widen: (data) => new Float32Array(data) },
  F16: { bytes: 2, widen: (data) => widenShorts(data, 5) },
  BF16: { bytes: 2, widen: (data) => widenShorts(data, 8) },
} satisfies Record<string, FloatType>;

const shortValues = new Map<number, Float32Array>();

function widenShorts(data: ArrayBuffer, exponentBits: number): Float32Array {
  const table =
    shortValues.get(exponentBits) ??
    Float32Array.from({ length: 0x10000 }, (_, bits) => fromFields(bits, exponentBits));
  shortValues.set(exponentBits, table);
  return new Float32Array(new Uint16Array(data)).map((bits) => table[bits]);
}

/** The value of a 16-bit float with this many exponent bits. */
function fromFields(bits: number, exponentBits: number): number {
  const fractionBits = 15 - exponentBits;
  const top = 2 ** exponentBits - 1;
  const exponent = (bits >> fractionBits) & top;
  const fraction = (bits & (2 ** fractionBits - 1)) / 2 ** fractionBits;
  const sign = bits >> 15 ? -1 : 1;
  if (exponent === top) return fraction ? NaN : sign * Infinity;
  return sign * (Math.min(exponent, 1) + fraction) * 2 ** (Math.max(exponent, 1) - (top >> 1));
}
