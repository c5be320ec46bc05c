import { mkdirSync, writeFileSync } from 'node:fs';
import { once } from 'node:events';
import { get, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, it, onTestFinished, vi } from 'vitest';
import { SECURITY_HEADERS } from '../../headers.ts';
import { GIANT, sha256, TINY_BERT, tinyBert, withConfig } from '../testing/mock-hub.ts';
import { scratch, useHub } from '../testing/scratch.ts';
import { serveApp } from './app.ts';
import { UNWATCHED_MS } from './checkpoints.ts';

const NAME = 'clinic/tiny-bert';
const INDEX = `/checkpoints/${NAME}/index.json`;

async function serve() {
  const hub = await useHub({ [NAME]: tinyBert(), 'clinic/giant': withConfig(tinyBert(), GIANT) });
  const site = join(scratch(), 'site');
  mkdirSync(site);
  writeFileSync(join(site, 'index.html'), '<title>Bedside</title>');
  writeFileSync(join(site, '..', 'outside.txt'), 'private');
  const server = await serveApp(site, 0);
  onTestFinished(() => void server.close());
  const { address, port } = server.address() as AddressInfo;

  // Not fetch, which would tidy the path and refuse to set these headers.
  async function request(path: string, headers: OutgoingHttpHeaders = {}) {
    const sent = get({ host: address, port, path, headers, agent: false });
    const [response] = (await once(sent, 'response')) as [IncomingMessage];
    for (const [name, value] of Object.entries(SECURITY_HEADERS)) {
      expect(response.headers[name.toLowerCase()]).toBe(value);
    }
    const body = await buffer(response);
    return { status: response.statusCode, body, json: () => JSON.parse(body.toString()) };
  }
  return { hub, site, address, port, request };
}

it('serves the site on loopback, under either name', async () => {
  const { address, port, request } = await serve();
  expect(address).toBe('127.0.0.1');
  expect((await request('/')).body.toString()).toBe('<title>Bedside</title>');
  const own = { host: `localhost:${port}`, origin: `http://localhost:${port}` };
  expect((await request('/', own)).status).toBe(200);
});

it('serves nothing outside the site', async () => {
  const { request } = await serve();
  for (const up of ['/../', '/..%2f', '/%2e%2e/', '/..\\', '/..%5c']) {
    expect((await request(`${up}outside.txt`)).status).toBeOneOf([400, 404]);
  }
});

it('says when the port is busy', async () => {
  const { site, port } = await serve();
  await expect(serveApp(site, port)).rejects.toThrow(`Port ${port} is busy`);
});

it.each([
  { host: 'other.example' },
  { origin: 'https://other.example' },
  { origin: 'null' },
  { 'sec-fetch-site': 'cross-site' },
  { 'sec-fetch-site': 'same-site' },
])('starts no download for a request with %o', async (headers) => {
  const { hub, request } = await serve();
  expect((await request(INDEX, headers)).status).toBe(403);
  expect(hub.requests).toEqual([]);
});

it('fetches no weights of a model that the app could not hold', async () => {
  const { hub, request } = await serve();
  const answer = async () => (await request('/checkpoints/clinic/giant/index.json')).json().error;
  await expect.poll(answer, { timeout: 20_000 }).toContain('clinic/giant needs 7.9 GiB');
  expect(hub.weightRequests()).toEqual([]);
});

it('reports one download while it runs, and then serves its files', async () => {
  const { hub, request } = await serve();
  let resume!: () => void;
  hub.weights = { pause: new Promise<void>((resolve) => (resume = resolve)) };
  for (const answer of await Promise.all([request(INDEX), request(INDEX)])) {
    expect(answer.status).toBe(202);
    expect(answer.json().received).toBeLessThan(answer.json().total);
  }
  expect((await request(`/checkpoints/${NAME}/model.safetensors`)).status).toBe(404);
  resume();
  await expect.poll(async () => (await request(INDEX)).status, { timeout: 20_000 }).toBe(200);
  expect(hub.weightRequests()).toHaveLength(1);

  const weights = tinyBert()['model.safetensors'];
  expect((await request(INDEX)).json()).toMatchObject({
    formatVersion: 1,
    hash: sha256(weights),
    files: { 'model.safetensors': weights.length },
  });
  const { body } = await request(`/checkpoints/${NAME}/model.safetensors`);
  expect(sha256(body)).toBe(sha256(weights));
  expect((await request(`/checkpoints/${NAME}/constructor`)).status).toBe(404);
  const bytes = Object.values<number>((await request(INDEX)).json().files).reduce((a, b) => a + b);
  expect((await request('/checkpoints/index.json')).json()).toEqual({
    formatVersion: 1,
    hub: true,
    models: [{ name: NAME, bytes }],
  });
});

it('drops a download that no page watches, and resumes it when one asks again', async () => {
  const { hub, request } = await serve();
  hub.weights = { cutEvery: 10_000 };
  // A clock that runs this fast makes every poll too old.
  let now = Date.now();
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => (now += UNWATCHED_MS + 1));
  onTestFinished(() => clock.mockRestore());
  const starts = () => hub.requests.filter(({ url }) => url.includes('/tree/')).length;
  while (starts() < 3) expect((await request(INDEX)).status).toBe(202);
  clock.mockRestore();
  await expect.poll(async () => (await request(INDEX)).status, { timeout: 20_000 }).toBe(200);
});

it('passes on a failure as a sentence, and tries again when asked', async () => {
  const { hub, request } = await serve();
  for (const tries of [1, 2]) {
    const answer = await request('/checkpoints/clinic/absent/index.json');
    expect(answer.status).toBe(422);
    expect(answer.json().error).toMatch(/no model clinic\/absent/);
    expect(hub.requests).toHaveLength(tries);
  }
});

it("never reads a model from the server's own folders", async () => {
  const { request } = await serve();
  for (const folder of [encodeURIComponent(TINY_BERT), 'src/model/fixtures/tiny-bert']) {
    const answer = await request(`/checkpoints/${folder}/config.json`);
    expect(answer.json().error).toMatch(/not a Hub name/);
  }
});
