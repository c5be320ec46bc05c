import { closeSync, openSync, readFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { fixture } from '../model/testing/fixtures.ts';
import { openWeights } from '../model/weights-files.ts';
import type { DeviceOptions } from '../tensor/options.ts';
import { openCheckpoint } from './checkpoint.ts';
import { openEngine } from './engine.ts';
import { findCached } from './hub/cache.ts';
import {
  ALL_LAYOUTS,
  GIANT,
  modelIn,
  sha256,
  withConfig,
  writeRepo,
  type Repo,
} from './testing/mock-hub.ts';
import { scratch, useHub } from './testing/scratch.ts';

const NAME = 'clinic/model';
const INDEX = 'model.safetensors.index.json';

const folderOf = (repo: Repo) => writeRepo(join(scratch(), 'model'), repo);
const partsOf = (repo: Repo) =>
  Object.keys(repo)
    .filter((file) => /\.(safetensors|bin)$/.test(file))
    .sort();

async function embedder(options: DeviceOptions = { precision: 'f32' }) {
  const engine = await openEngine({ device: 'cpu', threads: 1, ...options });
  onTestFinished(() => engine.close());
  return (model: string) => engine.embed(['chest pain'], model);
}

const refusal = (message: string) => ({
  name: 'UserError',
  message: expect.stringContaining(message),
});

describe.each(ALL_LAYOUTS)('%s', (layout) => {
  const alone = modelIn(layout);
  const withLesser = modelIn(...ALL_LAYOUTS.slice(ALL_LAYOUTS.indexOf(layout)));

  it('gives the same answers from a folder and from the Hub', async () => {
    await useHub({ [NAME]: alone });
    const embed = await embedder();
    const expected = await embed(folderOf(modelIn('model.safetensors')));
    expect(await embed(folderOf(alone))).toEqual(expected);
    expect(await embed(NAME)).toEqual(expected);
  });

  it('is the only kind fetched, once, and has one hash wherever it is', async () => {
    const hub = await useHub({ [NAME]: withLesser });
    await openCheckpoint(NAME, { tokenizerOnly: true });
    expect(await findCached(NAME, { tokenizerOnly: true })).toBeDefined();
    expect(hub.weightRequests()).toEqual([]);

    const hash = await (await openCheckpoint(NAME)).hash();
    expect(hub.weightRequests().map(({ url }) => url.split('/').at(-1))).toEqual(partsOf(alone));
    hub.stop();
    const { folder, files } = (await findCached(NAME))!;
    expect(Object.keys(files).sort()).toEqual(Object.keys(alone).sort());
    for (const copy of [NAME, folder, folderOf(withLesser)]) {
      expect(await (await openCheckpoint(copy)).hash()).toBe(hash);
    }
    const hashes = partsOf(alone).map((part) => sha256(alone[part]));
    expect(hash).toBe(
      layout.endsWith('shards') ? sha256(Buffer.from(`${hashes.join('\n')}\n`)) : hashes[0],
    );
  });
});

const shards = modelIn('safetensors shards');
const indexOf = (file: string) => Buffer.from(JSON.stringify({ weight_map: { a: file } }));

it.each([
  ['a missing shard', { [INDEX]: indexOf('gone.safetensors') }, 'lacks gone.safetensors'],
  ['a shard elsewhere', { [INDEX]: indexOf('../other/model.safetensors') }, 'is damaged'],
  ['an index that is cut off', { [INDEX]: shards[INDEX].subarray(0, 99) }, 'is damaged'],
  ['an incomplete index', { [INDEX]: indexOf(partsOf(shards)[0]) }, 'no floating-point tensor'],
  [
    'a shard that names a function',
    {
      [INDEX]: indexOf('call.bin'),
      'call.bin': readFileSync(fixture('weights-files/call-zip.bin')),
    },
    'asks for "posix.getcwd"',
  ],
])('%s is refused, in a folder and on the Hub', async (_, changes, message) => {
  const repo = { ...shards, ...changes };
  await useHub({ [NAME]: repo });
  const embed = await embedder();
  for (const model of [NAME, folderOf(repo)]) {
    await expect(embed(model)).rejects.toMatchObject(refusal(message));
  }
});

it('refuses a model that the device cannot hold, before its weights are fetched or opened', async () => {
  const repo = { ...withConfig(modelIn(), GIANT), 'pytorch_model.bin': Buffer.from('unread') };
  const hub = await useHub({ [NAME]: repo });
  const embed = await embedder();
  for (const model of [NAME, folderOf(repo)]) {
    await expect(embed(model)).rejects.toMatchObject(refusal('needs 31.5 GiB'));
  }
  expect(hub.weightRequests()).toEqual([]);
});

// NTFS would write the 4 GB out.
it.runIf(process.platform !== 'win32')('reads a tensor that lies past 4 GB', async () => {
  const far = 2 ** 32 + 8;
  const header = JSON.stringify({ a: { dtype: 'F32', shape: [1], data_offsets: [far, far + 4] } });
  const length = Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer);
  const folder = folderOf({ 'model.safetensors': Buffer.concat([length, Buffer.from(header)]) });
  const file = openSync(join(folder, 'model.safetensors'), 'r+');
  writeSync(file, Float32Array.of(7), 0, 4, 8 + header.length + far);
  closeSync(file);
  const weights = await openWeights(await openCheckpoint(folder));
  expect([...(await weights.read('a')).values]).toEqual([7]);
});
