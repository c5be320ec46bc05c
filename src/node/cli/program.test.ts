import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { DEFAULT_CHECKPOINT } from '../../model/source.ts';
import { sha256, TINY_BERT, tinyBert } from '../testing/mock-hub.ts';
import { notesFolder } from '../testing/notes.ts';
import {
  bedside,
  BIN,
  expectRefusal,
  freePort,
  start,
  startNode,
  succeed,
} from '../testing/run.ts';
import { scratch, useHub } from '../testing/scratch.ts';

const NAME = 'clinic/tiny-bert';
const weights = tinyBert()['model.safetensors'];

it.each([
  ['frobnicate', /unknown command/],
  ['train classify notes.csv', /--out/],
  ['train divine notes.csv --out m', /classify/],
  ['train classify notes.csv --out m --shots 1.5', /--shots.*whole number from 0/],
  ['train classify notes.csv --out m --learning-rate fast', /--learning-rate.*above 0/],
  ['embed notes.csv --device abacus', /--device.*auto, webgpu, cpu/],
  ['pull ../elsewhere', /not a Hub name/],
])('refuses "bedside %s"', async (line, sentence) => {
  expectRefusal(await bedside(scratch(), ...line.split(' ')), sentence);
});

it('loads TensorFlow.js only for the commands that compute', async () => {
  const cwd = notesFolder({
    'watch.mjs': `process.on('exit', () => globalThis._tfGlobals && console.error('with TensorFlow.js'));`,
  });
  const watch = pathToFileURL(join(cwd, 'watch.mjs')).href;
  const loads = async (...args: string[]) => {
    const { code, stderr } = await startNode(cwd, ['--import', watch, BIN, ...args]).result;
    expect(code).toBe(0);
    return stderr.includes('with TensorFlow.js');
  };

  expect(await loads('train', '--help')).toBe(false);
  expect(await loads('tokenize', 'notes.csv', '--model', TINY_BERT)).toBe(false);
  expect(await loads('embed', 'notes.csv', '--model', TINY_BERT)).toBe(true);
});

it('pulls past a cut-off download, and then works with no Hub', async () => {
  const hub = await useHub({ [NAME]: tinyBert() });
  const cwd = notesFolder();
  hub.weights = { cutAt: 1000 };
  expectRefusal(await bedside(cwd, 'embed', 'notes.csv', '--model', NAME), /cut off/);

  hub.weights = {};
  const pulls = await Promise.all([1, 2].map(() => succeed(cwd, 'pull', NAME, '--json')));
  for (const pull of pulls) expect(JSON.parse(pull).hash).toBe(sha256(weights));

  hub.stop();
  await succeed(cwd, 'embed', 'notes.csv', '--model', NAME, '--device', 'cpu');
  expectRefusal(await bedside(cwd, 'pull', NAME), /Cannot reach/);
});

it('pulls models into a built site, and lists each once', async () => {
  await useHub({ [NAME]: tinyBert(), other: tinyBert() });
  const cwd = notesFolder({ 'index.html': '' });
  expectRefusal(await bedside(cwd, 'pull', NAME, '--site', 'absent'), /absent has no index.html/);
  for (const name of [NAME, 'other', NAME]) await succeed(cwd, 'pull', name, '--site', '.');
  const read = (path: string) => readFileSync(join(cwd, 'checkpoints', path));
  expect(read(`${NAME}/model.safetensors`).equals(weights)).toBe(true);
  expect(JSON.parse(read(`${NAME}/index.json`).toString()).hash).toBe(sha256(weights));
  expect(JSON.parse(read('index.json').toString())).toMatchObject({
    hub: false,
    models: [{ name: 'other' }, { name: NAME }],
  });
});

it('downloads through HTTP_PROXY', async () => {
  const hub = await useHub({ [NAME]: tinyBert() });
  const tunnels = new Set<string | undefined>();
  const proxy = createServer().on('connect', (request, client) => {
    tunnels.add(request.url);
    const upstream = connect(Number(new URL(hub.url).port), '127.0.0.1');
    for (const socket of [client, upstream]) socket.on('error', () => socket.destroy());
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    client.pipe(upstream).pipe(client);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());

  const address = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  const env = { http_proxy: undefined, HTTP_PROXY: address, no_proxy: '', NO_PROXY: '' };
  expect(await startNode(scratch(), [BIN, 'pull', NAME], env).result).toMatchObject({ code: 0 });
  expect([...tunnels]).toEqual([new URL(hub.url).host]);
});

it.each(['HF_ENDPOINT', 'HTTPS_PROXY'])('says when %s is not an address', async (variable) => {
  await useHub({});
  const env = { https_proxy: undefined, [variable]: '127.0.0.1:1' };
  const result = await startNode(scratch(), [BIN, 'pull', NAME], env).result;
  expectRefusal(result, new RegExp(`${variable}.* is not an address`));
});

it.each([true, false])('serves the app (Hub in reach: %s)', async (inReach) => {
  const hub = await useHub({ [DEFAULT_CHECKPOINT]: tinyBert() });
  if (!inReach) hub.stop();
  const port = String(await freePort());
  const address = `http://127.0.0.1:${port}/`;
  const app = start(scratch(), 'app', '--port', port, '--pull');
  await app.printed('stdout', address);
  await app.printed('stderr', inReach ? 'Downloading' : 'The app still opens');

  expect(await (await fetch(address)).text()).toContain('Bedside');
  const index = await fetch(`${address}checkpoints/${DEFAULT_CHECKPOINT}/index.json`);
  expect(index.status).toBe(inReach ? 200 : 422);
  expectRefusal(await bedside(scratch(), 'app', '--port', port), /is busy/);
});
