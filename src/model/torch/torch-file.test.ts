import { readFileSync } from 'node:fs';
import { unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import type { Bytes } from '../../data/table.ts';
import { fixture, fixtureTensors } from '../testing/fixtures.ts';
import { openTorchFile } from './torch-file.ts';

const bytesOf = (name: string) =>
  new Uint8Array(readFileSync(fixture(`weights-files/${name}.bin`)));
const open = (bytes: BlobPart) => openTorchFile(new Blob([bytes]), 'weights');
const latin1 = (text: string) => Uint8Array.from(text, (character) => character.charCodeAt(0));
const expected = await fixtureTensors('weights-files/views.safetensors');

async function readAll(bytes: BlobPart, keys = Object.keys(expected)) {
  const file = await open(bytes);
  return Object.fromEntries(
    await Promise.all(keys.map(async (key) => [key, await file.read(key)])),
  );
}

const refusal = (message: string) => ({
  name: 'UserError',
  message: expect.stringContaining(message),
});

/** An archive with this pickle, and the floats 1 to 4 as the storage "0". */
function archive(pickle: string, others = {}) {
  const storage = new Uint8Array(Float32Array.of(1, 2, 3, 4).buffer);
  const records = { 'data.pkl': latin1(`\x80\x02${pickle}.`), 'data/0': storage, ...others };
  const paths = Object.entries(records).map(([path, bytes]) => [`model/${path}`, bytes]);
  return new Uint8Array(zipSync(Object.fromEntries(paths), { level: 0 }));
}

const int = (value: number) => `J${Buffer.from(Int32Array.of(value).buffer).toString('latin1')}`;
const STORAGE = '(U\x07storagectorch\nFloatStorage\nU\x010U\x03cpuK\x04tQ';
const tensor = (offset: number, shape: number[], strides: number[]) =>
  `ctorch._utils\n_rebuild_tensor\n(${STORAGE}${int(offset)}(${shape.map(int).join('')}t(${strides.map(int).join('')}ttR`;
const holding = (value: string) => `}U\x01a${value}s`;

describe.each(['zip', 'zip64', 'legacy', 'zip-protocol-4', 'legacy-protocol-4'])('%s', (format) => {
  const whole = bytesOf(`views-${format}`);

  test('every view, shared storage and float type reads as in PyTorch', async () => {
    expect(Object.keys(expected)).toHaveLength(17);
    expect(await readAll(whole)).toEqual(expected);
  });

  test('integer buffers are passed over', async () => {
    const file = await open(whole);
    expect([file.has('position_ids'), file.has('absent')]).toEqual([true, false]);
    await expect(file.read('position_ids')).rejects.toThrow('no floating-point tensor');
  });

  test('a file that is cut short is refused on opening', async () => {
    for (let missing = 1; missing <= whole.length; missing += 37) {
      await expect(open(whole.slice(0, -missing))).rejects.toMatchObject(refusal('is cut off'));
    }
  });
});

test.each(['zip', 'legacy'])(
  '%s: only the bytes of the tensor asked for are read',
  async (format) => {
    const blob = new Blob([bytesOf(`views-${format}`)]);
    const lengths: number[] = [];
    const watched = {
      size: blob.size,
      slice(start: number, end: number) {
        lengths.push(end - start);
        return blob.slice(start, end);
      },
    };
    const file = await openTorchFile(watched as Bytes, 'weights');
    lengths.length = 0;
    await file.read('rows');
    expect(lengths).toEqual([format === 'zip' ? 30 : 8, 2 * 6 * 4]);
  },
);

test("Python 2's spelling of a dictionary reads", async () => {
  const pairs = `]](U\x01a${tensor(1, [2], [2])}ea`;
  expect(await readAll(archive(`ccollections\nOrderedDict\n${pairs}\x85R`), ['a'])).toEqual({
    a: { shape: [2], values: Float32Array.of(2, 4) },
  });
});

test.each([
  ['posix.getcwd', bytesOf('call-zip')],
  ['posix.getcwd', bytesOf('call-legacy')],
  ['torch.nn.modules.linear.Linear', bytesOf('module')],
  ['builtins.eval', archive('\x8c\x08builtins\x8c\x04eval\x93')],
  ['torch.storage._load_from_bytes', archive('ctorch.storage\n_load_from_bytes\n')],
  ['collections.OrderedDict.fromkeys', archive('ccollections\nOrderedDict.fromkeys\n')],
  ['os.system', latin1('\x80\x02cos\nsystem\n.')],
  ['a??2J.constructor', archive('ca\x1b[2J\nconstructor\n')],
])('a pickle that names %s is refused by that name', async (global, bytes) => {
  await expect(open(bytes)).rejects.toMatchObject(refusal(`weights asks for "${global}"`));
});

test.each([
  ['a web page', '<!doctype html>', 'is not a PyTorch weights file'],
  ['another pickle', latin1('\x80\x02}.'), 'is not a PyTorch weights file'],
  ['another archive', zipSync({ 'a.txt': latin1('a') }), 'is not a PyTorch weights file'],
  ['a compressed copy', zipSync(unzipSync(bytesOf('views-zip'))), 'is compressed'],
  ['big-endian numbers', archive('}', { byteorder: latin1('big') }), 'big-endian'],
  ['a lone tensor', archive(tensor(0, [4], [1])), 'no dictionary of tensors'],
  ['an instance of a class', archive('(ios\nsystem\n'), 'is damaged'],
  ['a call to a storage type', archive('ctorch\nFloatStorage\n)R'), 'is damaged'],
  ['a view past its storage', archive(holding(tensor(1, [2], [3]))), 'is damaged'],
  ['a negative stride', archive(holding(tensor(3, [2], [-1]))), 'is damaged'],
  ['a vast view of one number', archive(holding(tensor(0, [1e5, 1e5], [0, 0]))), 'is damaged'],
  [
    'a short storage',
    archive(holding(tensor(0, [1], [1])), { 'data/0': latin1('abcd') }),
    'is damaged',
  ],
  ['a pickle without end', archive(`${'('.repeat(600_000)}}`), 'is damaged'],
])('%s is refused', async (_, bytes, message) => {
  await expect(readAll(bytes as BlobPart, ['a'])).rejects.toMatchObject(refusal(message));
});
