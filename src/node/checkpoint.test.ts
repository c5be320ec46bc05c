import { readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { openCheckpoint } from './checkpoint.ts';
import { findCached } from './hub/cache.ts';
import { pullCheckpoint } from './hub/pull.ts';
import { sha256, TINY_BERT, tinyBert } from './testing/mock-hub.ts';
import { useHub } from './testing/scratch.ts';

const NAME = 'clinic/tiny-bert';
const WEIGHTS = 'model.safetensors';
const weights = tinyBert()[WEIGHTS];
const half = Math.floor(weights.length / 2);

const refusal = (message: RegExp) => ({
  name: 'UserError',
  message: expect.stringMatching(message),
});

async function weightsHash(name = NAME) {
  const blob = await (await openCheckpoint(name)).open(WEIGHTS);
  return sha256(new Uint8Array(await blob!.arrayBuffer()));
}

function filesIn(folder: string, ending: string) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith(ending),
  );
}

describe('a Hub name', () => {
  it('is fetched once, with progress, and then needs no network', async () => {
    const hub = await useHub({ [NAME]: tinyBert() });
    const onDownload = vi.fn();
    await openCheckpoint(NAME, { onDownload });
    const { received, total } = onDownload.mock.lastCall![0];
    expect(received).toBe(total);
    expect(total).toBeGreaterThan(weights.length);

    hub.requests.length = 0;
    const source = await openCheckpoint(NAME);
    expect(await source.hash()).toBe(sha256(weights));
    expect(await source.open('absent.json')).toBeUndefined();
    expect(await weightsHash()).toBe(sha256(weights));
    expect(hub.requests).toEqual([]);
  });

  it('leaves the weights until they are needed', async () => {
    const hub = await useHub({ [NAME]: tinyBert() });
    await openCheckpoint(NAME, { tokenizerOnly: true });
    expect(hub.weightRequests()).toEqual([]);
    expect(await findCached(NAME, { tokenizerOnly: true })).toBeDefined();
    expect(await weightsHash()).toBe(sha256(weights));
  });

  it('rides out a connection that keeps dropping', async () => {
    const hub = await useHub({ [NAME]: tinyBert() });
    hub.weights = { cutEvery: Math.ceil(weights.length / 5) };
    expect(await weightsHash()).toBe(sha256(weights));
    expect(hub.weightRequests().length).toBeGreaterThanOrEqual(5);
  });

  it.each([false, true])('carries on after a cut (Range ignored: %s)', async (ignoreRange) => {
    const hub = await useHub({ [NAME]: tinyBert() });
    hub.weights = { cutAt: half };
    await expect(openCheckpoint(NAME)).rejects.toMatchObject(refusal(/cut off at \d+%/));
    await expect(openCheckpoint(NAME)).rejects.toMatchObject(refusal(/cut off at \d+%/));
    expect(filesIn(hub.cache, '.part')).toHaveLength(1);
    expect(filesIn(hub.cache, WEIGHTS)).toEqual([]);
    expect(await findCached(NAME)).toBeUndefined();

    hub.weights = { ignoreRange };
    hub.requests.length = 0;
    expect(await weightsHash()).toBe(sha256(weights));
    expect(hub.weightRequests().map(({ headers }) => headers.range)).toEqual([`bytes=${half}-`]);
    expect(filesIn(hub.cache, '.part')).toEqual([]);
  });

  it('starts again if what it kept turns out to be wrong', async () => {
    const hub = await useHub({ [NAME]: tinyBert() });
    hub.weights = { body: Buffer.alloc(weights.length), cutAt: half };
    await expect(openCheckpoint(NAME)).rejects.toMatchObject(refusal(/cut off/));
    hub.weights = {};
    expect(await weightsHash()).toBe(sha256(weights));
  });

  it.each([
    ['other bytes', { body: Buffer.alloc(weights.length) }, /checksum/],
    ['too many bytes', { body: Buffer.concat([weights, weights]) }, /checksum/],
    ['a web page', { body: Buffer.from('<html>'), contentType: 'text/html' }, /web page/],
  ])('keeps nothing when sent %s', async (_, fault, message) => {
    const hub = await useHub({ [NAME]: tinyBert() });
    hub.weights = fault;
    await expect(openCheckpoint(NAME)).rejects.toMatchObject(refusal(message));
    expect(filesIn(hub.cache, WEIGHTS)).toEqual([]);
    hub.weights = {};
    expect(await weightsHash()).toBe(sha256(weights));
  });

  it('lets a second download overtake the first', async () => {
    const hub = await useHub({ [NAME]: tinyBert() });
    let resume!: () => void;
    hub.weights = { pause: new Promise<void>((resolve) => (resume = resolve)) };
    const first = weightsHash();
    await vi.waitUntil(() => hub.requests.some(({ url }) => url.startsWith('/store')), 20_000);
    hub.weights = {};
    const second = await weightsHash();
    resume();
    expect([await first, second]).toEqual([sha256(weights), sha256(weights)]);
    expect(filesIn(hub.cache, '.part')).toEqual([]);
  });

  it('fetches a cached file again if it is short, or on a pull if it is altered', async () => {
    await useHub({ [NAME]: tinyBert() });
    const path = join((await pullCheckpoint(NAME)).folder, WEIGHTS);
    truncateSync(path, half);
    expect(await weightsHash()).toBe(sha256(weights));
    writeFileSync(path, Buffer.alloc(weights.length));
    await pullCheckpoint(NAME);
    expect(await weightsHash()).toBe(sha256(weights));
  });

  it('keeps the old weights when a pull finds new ones', async () => {
    const repo = tinyBert();
    await useHub({ [NAME]: repo });
    const { folder } = await pullCheckpoint(NAME);
    repo[WEIGHTS] = Buffer.from('newer');
    expect(await weightsHash()).toBe(sha256(weights));
    await pullCheckpoint(NAME);
    expect(await weightsHash()).toBe(sha256(repo[WEIGHTS]));
    expect(await weightsHash(folder)).toBe(sha256(weights));
  });

  it('sends HF_TOKEN', async () => {
    const hub = await useHub({ [NAME]: tinyBert() });
    vi.stubEnv('HF_TOKEN', 'secret');
    await openCheckpoint(NAME);
    expect(hub.weightRequests()[0].headers.authorization).toBe('Bearer secret');
  });

  it('is refused, before any weights are fetched, if Bedside cannot use it', async () => {
    const { [WEIGHTS]: other, ...rest } = tinyBert();
    const config = { ...JSON.parse(rest['config.json'].toString()), model_type: 'mamba' };
    const hub = await useHub({
      'clinic/keras': { ...rest, 'tf_model.h5': other },
      'clinic/mamba': { ...tinyBert(), 'config.json': Buffer.from(JSON.stringify(config)) },
      'clinic/empty': {},
    });
    for (const [name, message] of Object.entries({
      'clinic/keras': /no model\.safetensors or pytorch_model\.bin/,
      'clinic/mamba': /"?mamba\b.*mamba/,
      'clinic/empty': /no config\.json/,
      'clinic/absent': /no model clinic\/absent/,
      'bio-clinicalbert': /did you mean emilyalsentzer\/Bio_ClinicalBERT\?/,
      'emilyalsentzer/Bio_ClinicalBERT': /though the name is right/,
      './no/such/folder': /no folder/,
    })) {
      await expect(openCheckpoint(name)).rejects.toMatchObject(refusal(message));
    }
    expect(hub.weightRequests()).toEqual([]);
  });

  it('says so when the Hub is out of reach', async () => {
    (await useHub({})).stop();
    await expect(openCheckpoint(NAME)).rejects.toMatchObject(refusal(/Cannot reach 127\.0\.0\.1/));
  });
});

describe('a folder', () => {
  it('is named by its full path, and hashed', async () => {
    const source = await openCheckpoint(relative(process.cwd(), TINY_BERT));
    expect(source.name).toBe(TINY_BERT);
    expect(await source.hash()).toBe(sha256(readFileSync(join(TINY_BERT, WEIGHTS))));
  });
});
