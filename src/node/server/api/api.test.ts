import { once } from 'node:events';
import { request, type OutgoingHttpHeaders } from 'node:http';
import { writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { testHost } from '#test-host';
import { UserError } from '../../../errors.ts';
import { fixture } from '../../../model/testing/fixtures.ts';
import { markedNotes } from '../../../tasks/concepts/testing/notes.ts';
import { Engine } from '../../../tasks/engine.ts';
import { asQuestions, sitedNotes } from '../../../tasks/qa/testing/notes.ts';
import { markedPairs } from '../../../tasks/relations/pairs/testing/pairs.ts';
import { predictionRows } from '../../../tasks/rows.ts';
import { topicNotes } from '../../../tasks/testing/notes.ts';
import { saveModel } from '../../saved-model.ts';
import { freePort, start } from '../../testing/run.ts';
import { scratch } from '../../testing/scratch.ts';
import { accessFor } from './access.ts';
import { Batcher } from './batcher.ts';
import { serveOptions } from './options.ts';
import { serveApi } from './server.ts';
import { Service } from './service.ts';

const TOKEN = 'a-token-for-these-tests';
const SECRET = 'Zebediah has chest pain';
const ONE = { documents: [{ id: 'MRN77', text: SECRET }] };
const models = {};
const saved = {};

beforeAll(async () => {
  vi.stubEnv('BEDSIDE_TOKEN', undefined);
  const engine = await Engine.open(testHost, { device: 'cpu', threads: 1 });
  const baseline = { method: 'baseline' };
  const runs = [
    ['classify', topicNotes(30), { model: fixture('tiny-bert'), epochs: 1 }],
    ['triage', topicNotes(60), baseline],
    ['concepts', markedNotes(10), baseline],
    ['qa', asQuestions(sitedNotes(10)), baseline],
    ['relations', markedPairs(30), baseline],
  ] as const;
  for (const [task, documents, options] of runs) {
    saved[task] = (await engine.train(task, documents, options)).files;
    models[task] = await engine.load(saved[task]);
  }
  return () => engine.close();
});

/** Not fetch, which would refuse to set Host and Origin. A list is sent in chunks. */
async function call(
  url: string,
  path: string,
  body?: unknown,
  headers: OutgoingHttpHeaders = {},
  signal?: AbortSignal,
) {
  const method = body === undefined ? 'GET' : 'POST';
  const sent = request(new URL(path, url), {
    method,
    signal,
    headers: { 'content-type': 'application/json', ...headers },
  });
  if (Array.isArray(body)) body.forEach((piece) => sent.write(piece));
  sent.end(Array.isArray(body) ? undefined : Buffer.isBuffer(body) ? body : JSON.stringify(body));
  const [response] = await once(sent, 'response');
  sent.on('error', () => {});
  const raw = await text(response);
  const isJson = response.headers['content-type']?.includes('json');
  return {
    ...(isJson && JSON.parse(raw)),
    status: response.statusCode,
    headers: response.headers,
    raw,
  };
}

async function serve(given = {}) {
  const options = serveOptions.parse({ port: 0, grace: 60, ...given });
  const served = Object.keys(models).map((name) => ({
    name,
    model: models[name],
    fingerprint: '',
  }));
  const service = new Service(served, () => 'CPU', options);
  const log: Record<string, unknown>[] = [];
  const server = await serveApi(service, options, await accessFor(options), (entry) =>
    log.push(entry),
  );
  onTestFinished(async () => void (service.isStopping || (await server.stop())));
  return {
    ...server,
    service,
    log,
    get: (path, headers?) => call(server.url, path, undefined, headers),
    post: (name, body, headers?, signal?) =>
      call(server.url, `/v1/models/${name}/predict`, body, headers, signal),
    holding: (requests: number) =>
      expect
        .poll(() => service.admission.requests, { timeout: 20_000, interval: 5 })
        .toBe(requests),
  };
}

function spyOn(name: string, method = 'predict') {
  const spy = vi.spyOn(models[name], method);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

/** Holds the model's next batch until it is released. */
function stall(name: string) {
  const predict = models[name].predict.bind(models[name]);
  let release!: () => void;
  const gate = new Promise<void>((resolve) => (release = resolve));
  const spy = spyOn(name).mockImplementationOnce((...args) => gate.then(() => predict(...args)));
  const begun = () =>
    expect.poll(() => spy.mock.calls.length, { timeout: 20_000, interval: 5 }).toBe(1);
  return { spy, release, begun };
}

test("gives each task's lines as predict does, however a request is cut into batches", async () => {
  const { post, get } = await serve({ batchCharacters: 150 });
  const documents = asQuestions([...sitedNotes(3), ...markedNotes(3)]).map(
    ({ text, questions = [] }, i) => ({
      id: `n${i}`,
      text: `😀 ${text}`,
      spans: [0, 2].map((start) => ({ start, end: start + 1, label: 'drug' })),
      questions: [...questions, { id: 'q', text: 'What else?' }].map(({ id, text }) => ({
        id,
        text,
      })),
    }),
  );
  const answers = await Promise.all(
    Object.keys(models).map(async (task) => {
      const { results } = await post(task, { documents });
      expect(results.length).toBeGreaterThanOrEqual(documents.length);
      return [task, results];
    }),
  );
  for (const [task, results] of answers) {
    const predictions = await models[task].predict(documents);
    expect(results).toEqual(
      predictions.flatMap((own, i) => predictionRows(task, 'jsonl', own, documents[i])),
    );
  }
  expect((await get('/v1/models')).models.map(({ task }) => task)).toEqual(Object.keys(models));
  expect((await post('classify', { documents: [] })).results).toEqual([]);
});

test("reads a history newest first, and points its evidence at the client's own notes", async () => {
  const { post } = await serve();
  const notes = [
    { id: 'old', date: '2020-01-01', text: '😀 the knee and hip fracture' },
    { id: 'new', date: '2024-01-01', text: 'a fall and joint review' },
  ];
  const {
    results: [{ label, evidence }],
  } = await post('triage', { documents: [{ notes }], evidence: true });
  expect(label).toBe('joints');
  expect([...new Set(evidence.map(({ note }) => note))]).toEqual(['new', 'old']);
  for (const { note, start, end, text } of evidence) {
    expect([...notes.find(({ id }) => id === note)!.text].slice(start, end).join('')).toBe(text);
  }
});

test('batches what arrives together, fails only the request at fault, and refuses past the queue', async () => {
  const { post, get, holding } = await serve({ queue: 4 });
  const { spy, release, begun } = stall('qa');
  const asking = { documents: [{ text: SECRET, question: 'Who has pain?' }] };
  const answers = [post('qa', asking)];
  await begun();
  answers.push(post('qa', asking), post('qa', ONE), post('qa', asking));
  await holding(4);
  expect(await post('qa', asking)).toMatchObject({ status: 429, headers: { 'retry-after': '1' } });
  expect((await get('/metrics')).raw).toContain('bedside_queue_requests 4');
  release();
  expect((await Promise.all(answers)).map(({ status }) => status)).toEqual([200, 200, 422, 200]);
  expect(spy.mock.calls[1][0]).toHaveLength(3);
  expect((await get('/metrics')).raw).toMatch(/queue_bytes 0\n/);
});

test('bounds the bytes that it holds, and drops the work of a client that has gone', async () => {
  const { post, holding, log } = await serve({ queueMb: 16, batchCharacters: 1 });
  const { spy, release, begun } = stall('concepts');
  const padded = Buffer.from(JSON.stringify({ documents: topicNotes(5) }).padEnd(16 * 2 ** 20));
  const leave = new AbortController();
  const first = post('concepts', padded, {}, leave.signal).catch(() => 'gone');
  await begun();
  expect((await post('concepts', [JSON.stringify(ONE)])).status).toBe(429);
  leave.abort();
  await expect.poll(() => spy.mock.calls[0][1].signal.aborted, { timeout: 20_000 }).toBe(true);
  release();
  await holding(0);
  expect([await first, spy.mock.calls.length, log.at(-1)?.status]).toEqual(['gone', 1, 499]);
});

test('answers each bad request with a 4xx and a sentence, and logs nothing of any', async () => {
  const { post, get, log } = await serve();
  const one = (document) => ({ documents: [document] });
  const huge = Buffer.alloc(16 * 2 ** 20 + 1, ' ');
  const cases: [number, RegExp, unknown, string?, object?][] = [
    [400, /not whole JSON/, Buffer.from(`{"documents": [{"text": "${SECRET}`)],
    [400, /not UTF-8/, Buffer.from(JSON.stringify(one({ text: 'café' })), 'latin1')],
    [400, /The body is not valid/, SECRET],
    [400, /evidance/, { ...ONE, evidance: true }],
    [400, /documents\[0\]\.text is not valid/, one({ text: 7 })],
    [400, /documents\[0\] has no text/, one({ text: ' ' })],
    [400, /documents\[0\]\.id/, one({ id: 2 ** 60, text: SECRET })],
    [400, /span 1/, one({ text: SECRET, spans: [{ start: 0, end: 999, label: 'a' }] })],
    [413, /16 MB/, huge],
    [413, /16 MB/, [huge]],
    [413, /10,000/, { documents: Array(10_001).fill(0) }],
    [413, /2,000,000/, one({ text: 'a'.repeat(2_000_001) })],
    [415, /application\/json/, ONE, 'classify', { 'content-type': 'text/plain' }],
    [422, /no evidence/, { ...ONE, evidence: true }, 'qa'],
    [422, /no history/, one({ notes: [{ text: SECRET }] })],
    [404, /choose classify/, ONE, 'Zebediah'],
    [403, /--allow-host/, ONE, 'classify', { host: 'other.example' }],
    [403, /own names/, ONE, 'classify', { origin: 'https://other.example' }],
  ];
  for (const [status, sentence, body, name = 'classify', headers] of cases) {
    expect(await post(name, body, headers), String(sentence)).toMatchObject({
      status,
      error: expect.stringMatching(sentence),
    });
  }
  expect((await get('/v1/models/classify/predict')).status).toBe(405);
  expect((await get('/Zebediah/package.json')).status).toBe(404);
  spyOn('classify').mockRejectedValueOnce(new TypeError(`\n    at ${SECRET}`));
  expect((await post('classify', ONE)).status).toBe(500);
  expect(log.at(-1)?.fault).toContain('TypeError');
  expect((await post('classify', ONE)).status).toBe(200);
  expect(log.at(-1)).toMatchObject({
    route: '/v1/models/:name/predict',
    model: 'classify',
    documents: 1,
  });
  expect(JSON.stringify(log) + (await get('/metrics')).raw).not.toMatch(/Zebediah|MRN77/);
});

test('needs a token before it lets other computers in, and then asks for it', async () => {
  const access = (given) => accessFor(serveOptions.parse(given));
  await expect(access({ host: '0.0.0.0' })).rejects.toThrow(/needs a token/);
  await expect(access({ allowHost: ['nlp.example'] })).rejects.toThrow(/needs a token/);
  const tokenFile = join(scratch(), 'token');
  writeFileSync(tokenFile, 'short');
  await expect(access({ tokenFile })).rejects.toThrow(/at least 16/);
  writeFileSync(tokenFile, `${TOKEN}\r\n`);
  const { isOwnHost } = await access({ host: '0.0.0.0', tokenFile });
  expect(['192.0.2.7', '[2001:db8::7]', 'other.example'].map(isOwnHost)).toEqual([
    true,
    true,
    false,
  ]);

  const { post, get } = await serve({ tokenFile, allowHost: ['NLP.example'] });
  for (const path of ['/metrics', '/v1/models']) expect((await get(path)).status).toBe(401);
  for (const path of ['/health', '/', '/openapi.json']) expect((await get(path)).status).toBe(200);
  expect((await post('classify', ONE, { authorization: `Bearer ${TOKEN}x` })).status).toBe(401);
  const proxied = {
    authorization: `Bearer ${TOKEN}`,
    host: 'nlp.example',
    origin: 'https://nlp.example',
  };
  expect((await post('classify', ONE, proxied)).status).toBe(200);
});

test('describes itself with an example that works, on a page that loads nothing from elsewhere', async () => {
  const { get, post } = await serve();
  const { paths, components } = await get('/openapi.json');
  const { example } =
    paths['/v1/models/{name}/predict'].post.requestBody.content['application/json'];
  expect((await post('classify', example)).results).toHaveLength(1);
  expect(components.schemas.Request.properties.documents.items.$ref).toMatch(/Document$/);
  const { raw } = await get('/');
  for (const path of Object.keys(paths)) expect(raw).toContain(path);
  const links = [...raw.matchAll(/(?:src|href)="([^#].*?)"/g)].map(([, link]) => link);
  expect(links).toEqual(['page.css', 'try-it.js', 'openapi.json']);
  for (const link of links) expect((await get(link)).status).toBe(200);
});

test('stops answering once its device fails the check made on loading', async () => {
  const { post, get } = await serve();
  const lost = new UserError('The graphics card stopped responding.');
  spyOn('classify').mockRejectedValue(lost);
  spyOn('classify', 'check').mockRejectedValue(lost);
  expect((await post('classify', ONE)).status).toBe(503);
  expect((await get('/health')).status).toBe(503);
});

test.each([
  [60, 200, 0],
  [0, 'cut off', 1],
])(
  'with a grace of %d s, a request under way when it stops gets: %s',
  async (grace, outcome, cutOff) => {
    const { post, stop } = await serve({ grace });
    const { release, begun } = stall('classify');
    const answer = post('classify', ONE).then(
      ({ status }) => status,
      () => 'cut off',
    );
    await begun();
    const stopped = stop();
    if (grace === 0) await answer;
    release();
    expect([await answer, await stopped]).toEqual([outcome, cutOff]);
  },
);

test('whatever the sizes, each request gets its own rows, and a batch keeps to one kind and its limit', async () => {
  const requests = fc.array(
    fc.tuple(fc.constantFrom('a', 'b'), fc.array(fc.integer({ min: 1, max: 30 }))),
  );
  const property = fc.asyncProperty(requests, async (all) => {
    const batcher = new Batcher(20);
    const answers = all.map(async ([kind, lengths], i) => {
      const documents = lengths.map((length, j) => ({
        id: `${i}.${j}`,
        text: kind.repeat(length),
      }));
      const run = async (batch) => {
        const whole = batch.map(({ text }) => text).join('');
        expect(whole).toBe(
          kind.repeat(batch.length > 1 ? Math.min(whole.length, 20) : whole.length),
        );
        return batch.map(({ id }) => [{ id }]);
      };
      const spy = vi.fn(run);
      const rows = await batcher.answer({
        kind,
        documents,
        signal: new AbortController().signal,
        run: spy,
      });
      expect(rows).toEqual(documents.map(({ id }) => [{ id }]));
      // A failed batch is tried again by parts, which would hide it.
      for (const { value } of spy.mock.results) await value;
    });
    await Promise.all(answers);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

// Windows has no way to send a signal that a child process can handle.
test.runIf(process.platform !== 'win32')(
  'the command serves models by name, and ends on SIGTERM',
  async () => {
    const cwd = scratch();
    await saveModel(saved['qa'], join(cwd, 'reader.zip'));
    await saveModel(saved['triage'], join(cwd, 'best'));
    const port = await freePort();
    const flags = [
      '--port',
      String(port),
      '--question',
      'Who has pain?',
      '--device',
      'cpu',
      '--threads',
      '1',
    ];
    const server = start(cwd, 'serve', 'reader.zip', 'teams=best', '--grace', '9999', ...flags);
    await server.printed('stdout', `http://127.0.0.1:${port}/`);
    // It never sends a request, and must not use up the grace.
    connect(port, '127.0.0.1').on('error', () => {});
    for (const name of ['reader', 'teams']) {
      const { results } = await call(`http://127.0.0.1:${port}`, `/v1/models/${name}/predict`, ONE);
      expect(results).toEqual([expect.objectContaining({ id: 'MRN77' })]);
    }
    server.child.kill('SIGTERM');
    expect(await server.result).toMatchObject({
      code: 0,
      stderr: expect.not.stringMatching(/Zebediah|MRN77/),
    });
  },
);
