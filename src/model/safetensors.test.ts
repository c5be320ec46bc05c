import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SafetensorsFile, writeSafetensors } from './safetensors.ts';

const open = (bytes: Uint8Array<ArrayBuffer> | string) =>
  SafetensorsFile.open(new Blob([bytes]), 'weights');

function fileOf(header: object, data: ArrayBufferView = new Uint8Array()) {
  const json = new TextEncoder().encode(JSON.stringify(header));
  return new Uint8Array(
    Buffer.concat([
      new Uint8Array(BigUint64Array.of(BigInt(json.length)).buffer),
      json,
      new Uint8Array(data.buffer),
    ]),
  );
}

const tensor = fc.array(fc.integer({ min: 0, max: 4 }), { maxLength: 3 }).chain((shape) => {
  const size = shape.reduce((a, b) => a * b, 1);
  return fc.record({
    shape: fc.constant(shape),
    values: fc.float32Array({ minLength: size, maxLength: size }),
  });
});
const tensors = fc.dictionary(
  fc.string({ unit: 'grapheme' }).map((key) => `t.${key}`),
  tensor,
);

test('what is written reads back', async () => {
  const property = fc.asyncProperty(tensors, async (written) => {
    expect(await (await open(writeSafetensors(written))).readAll()).toEqual(written);
  });
  await fc.assert(property, { seed: 1 });
});

test('a file cut anywhere is refused', async () => {
  const whole = writeSafetensors({ a: { shape: [2, 3], values: new Float32Array(6) } });
  for (let size = 0; size < whole.length; size++) {
    await expect(open(whole.slice(0, size))).rejects.toThrow('weights is cut off');
  }
});

test.each([
  [
    'F16',
    [0x3c00, 0xc100, 0x7bff, 0x0001, 0xfc00, 0x7e00],
    [1, -2.5, 65504, 2 ** -24, -Infinity, NaN],
  ],
  [
    'BF16',
    [0x3f80, 0xc020, 0x4780, 0x0001, 0xff80, 0x7fc0],
    [1, -2.5, 65536, 2 ** -133, -Infinity, NaN],
  ],
])('%s is widened', async (dtype, bits, values) => {
  const file = await open(
    fileOf({ a: { dtype, shape: [6], data_offsets: [0, 12] } }, Uint16Array.from(bits)),
  );
  expect([...(await file.read('a')).values]).toEqual(values);
});

test('a web page, a wrong size and an integer tensor are each named', async () => {
  await expect(open('<!doctype html><title>Sign in</title>')).rejects.toThrow(
    'is not a safetensors file',
  );
  const entry = { dtype: 'F32', shape: [3], data_offsets: [0, 8] };
  await expect(open(fileOf({ a: entry }, new Uint8Array(8)))).rejects.toThrow('is damaged');
  const integers = await open(
    fileOf({ a: { ...entry, dtype: 'I64', shape: [1] } }, new Uint8Array(8)),
  );
  await expect(integers.read('a')).rejects.toThrow('no floating-point tensor "a"');
});
