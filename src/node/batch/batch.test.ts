import {
  appendFileSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Redis } from 'ioredis';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { startRedis } from '../../../scripts/redis.js';
import { fixture } from '../../model/testing/fixtures.ts';
import { Model } from '../../tasks/model.ts';
import { inProcess } from '../testing/in-process.ts';
import { noteRows } from '../testing/notes.ts';
import { BIN, expectRefusal, jsonLines, start, startNode } from '../testing/run.ts';
import { RunFolder } from './folder.ts';

const CPU = ['--device', 'cpu', '--threads', '1'];
const TINY = ['--model', fixture('tiny-bert'), '--epochs', '1'];
const root = mkdtempSync(join(tmpdir(), 'bedside-test-'));
const at = (...names: string[]) => join(root, ...names);
const read = (...names: string[]) => readFileSync(at(...names), 'utf8');
const run = (...args: string[]) => inProcess(...args, ...CPU);
const status = async (name: string) =>
  JSON.parse((await inProcess('batch', 'status', at(name), '--json')).stdout);

function notes(name: string, count: number) {
  writeFileSync(at(name), ['id,text,label', ...noteRows(count)].join('\n'));
  return at(name);
}

async function useRedis() {
  const server = await startRedis(root);
  vi.stubEnv('BEDSIDE_REDIS', server.url);
  onTestFinished(server.kill);
  return server;
}

function client(url: string) {
  const redis = new Redis(url, { retryStrategy: () => null }).on('error', () => {});
  onTestFinished(() => redis.disconnect());
  return redis;
}

/** Makes one call of `predict`, counted from 1, fail. */
function failCall(failing: number) {
  const { predict } = Model.prototype;
  const spy = vi.spyOn(Model.prototype, 'predict').mockImplementation(function (
    this: Model,
    ...args
  ) {
    if (spy.mock.calls.length === failing) throw new Error('the patient has a fault');
    return predict.apply(this, args);
  });
  onTestFinished(() => spy.mockRestore());
  return spy;
}

beforeAll(async () => {
  vi.stubEnv('BEDSIDE_REDIS', '');
  await run('train', 'classify', notes('train.csv', 40), '--out', at('tiny'), ...TINY);
  await run('train', 'classify', at('train.csv'), '--out', at('words'), '--method', 'baseline');
  return () => rmSync(root, { recursive: true });
});

test('each note gets one result, in order, though a worker is killed and Redis loses everything', async () => {
  const redis = await useRedis();
  const input = notes('many.csv', 200);
  await run('batch', 'submit', at('tiny'), input, '--out', at('run'), '--shard-notes', '10');
  const worker = start(root, 'batch', 'work', 'run', '--lease', '2', ...CPU);
  await worker.printed('stderr', 'Finished shard');
  worker.child.kill('SIGKILL');
  await worker.result;
  for (const part of ['results.jsonl', 'done/000009'])
    writeFileSync(at('run', `${part}.0123abcd.part`), '');
  // The other worker is this process, so that Redis restarts in the middle of a shard at any speed.
  const { predict } = Model.prototype;
  const spy = vi.spyOn(Model.prototype, 'predict').mockImplementationOnce(async function (
    this: Model,
    ...args
  ) {
    await redis.kill();
    await redis.start();
    return predict.apply(this, args);
  });
  onTestFinished(() => spy.mockRestore());
  expect((await run('batch', 'work', at('run'), '--lease', '2')).stderr).toContain('Redis is back');
  expect(read('run', 'results.jsonl')).toBe((await run('predict', at('tiny'), input)).stdout);
  expect(readdirSync(at('run'), { recursive: true }).join()).not.toContain('.part');
  expect(await status('run')).toMatchObject({
    state: 'finished',
    notes: { done: 200, total: 200 },
    workers: { length: 2 },
  });

  const folder = await RunFolder.open(at('run'));
  const before = read('run', 'done', '000001', 'rows.jsonl');
  expect(await folder.complete(1, [['rows.jsonl', 'again']], 0)).toBe(false);
  expect(read('run', 'done', '000001', 'rows.jsonl')).toBe(before);
});

test('a shard that fails holds back the results until it is retried, and Redis hears of no note', async () => {
  const { url } = await useRedis();
  const heard: string[] = [];
  const monitor = await client(url).monitor();
  onTestFinished(() => monitor.disconnect());
  monitor.on('error', () => {}).on('monitor', (_, args) => heard.push(args.join(' ')));
  const given = [at('words'), notes('some.csv', 30), '--evidence'];
  await run(
    'batch',
    'submit',
    ...given,
    '--out',
    at('flawed'),
    '--shard-notes',
    '10',
    '--format',
    'csv',
  );
  expect(await status('flawed')).toMatchObject({ state: 'unfinished', queue: { waiting: 3 } });

  failCall(2);
  await expect(run('batch', 'work', at('flawed'))).rejects.toThrow(/shard 2 failed/);
  expect(existsSync(at('flawed', 'results.csv'))).toBe(false);
  expect(await status('flawed')).toMatchObject({
    state: 'failed',
    parts: { done: 2 },
    failures: [{ part: 2, reason: 'Something went wrong (Error).' }],
  });
  await run('batch', 'work', at('flawed'), '--retry');
  await run('predict', ...given, '--out', at('direct.csv'));
  expect(read('flawed', 'results.csv')).toBe(read('direct.csv'));

  renameSync(at('flawed', 'results.csv'), at('moved.csv'));
  expect(await status('flawed')).not.toHaveProperty('results');
  expect((await inProcess('batch', 'status', at('flawed'))).stdout).toContain('are no longer in');
  await run('batch', 'work', at('flawed'));
  expect(readFileSync((await status('flawed')).results, 'utf8')).toBe(read('moved.csv'));
  expect(heard.join()).toContain('{"part":2}');
  expect(heard.join()).not.toMatch(/patient|fracture|\bn17\b|flawed/);
});

test('a sweep on the queue finds what it finds on one computer', async () => {
  await useRedis();
  const grid = [
    'classify',
    notes('sweep.csv', 50),
    ...TINY,
    '--method',
    'baseline,lora',
    '--seed',
    '0,1',
    '--trials',
    '3',
  ];
  await run('batch', 'sweep', ...grid, '--out', at('spread'));
  await run('batch', 'work', at('spread'));
  await run('sweep', ...grid, '--out', at('local'));
  const [spread, local] = [join('spread', 'sweep'), 'local'].map((folder) => {
    const { trials, winner, bases } = JSON.parse(read(folder, 'sweep.json'));
    const { check } = JSON.parse(read(folder, 'best', 'bedside.json'));
    return { winner, bases, check, scores: trials.map(({ result }) => result?.score) };
  });
  expect(spread).toEqual(local);
  expect(spread.scores.filter(Boolean)).toHaveLength(3);
});

test('mistakes are refused before a folder is made, and no password is repeated', async () => {
  const submit = (...flags: string[]) =>
    run('batch', 'submit', at('words'), at('train.csv'), '--out', at('none'), ...flags);
  vi.stubEnv('BEDSIDE_REDIS', '');
  await expect(submit()).rejects.toThrow(/set BEDSIDE_REDIS/);
  await expect(submit('--redis', 'secret')).rejects.toThrow(/^(?!.*secret).*not valid/);
  const redis = await useRedis();
  const wrong = redis.url.replace(/:[^:]*@/, ':secret@');
  await expect(submit('--redis', wrong)).rejects.toThrow(/^(?!.*secret).*WRONGPASS/);
  await expect(submit('--text-column', 'absent')).rejects.toThrow(/absent/);
  expect(readdirSync(root).filter((name) => name.startsWith('none'))).toEqual([]);
  await expect(run('batch', 'work', at('words'))).rejects.toThrow(/no batch run/);
});

test('without the optional packages, it says what to install', async () => {
  const hook = `export const resolve = (name, context, next) => next(/^(bullmq|ioredis)$/.test(name) ? 'absent-package' : name, context)`;
  const hookUrl = JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`);
  writeFileSync(at('hide.mjs'), `import { register } from 'node:module'; register(${hookUrl});`);
  const command = ['batch', 'submit', 'words', 'train.csv', '--out', 'none'];
  const { result } = startNode(root, [
    '--no-warnings',
    '--import',
    pathToFileURL(at('hide.mjs')).href,
    BIN,
    ...command,
  ]);
  expectRefusal(await result, /npm install bullmq ioredis/);
});

test.each(['jsonl', 'csv'])('predict --resume answers only what is left, as %s', async (format) => {
  const [input, out] = [notes('long.csv', 1000), at(`resumed.${format}`)];
  const predict = (model: string, ...flags: string[]) =>
    run('predict', at(model), input, '--row-numbers', ...flags);
  await predict('words', '--out', at(`whole.${format}`));
  const spy = failCall(3);
  await expect(predict('words', '--out', out)).rejects.toThrow('a fault');
  expect(existsSync(out)).toBe(false);
  // As a kill would leave them.
  appendFileSync(`${out}.unfinished`, '\n{"batch":2,"rows":[{"id":');
  writeFileSync(`${out}.0123abcd.part`, '');

  const resume = ['--out', out, '--resume'];
  await expect(predict('tiny', ...resume)).rejects.toThrow(/had another model/);
  await expect(predict('words', ...resume, '--evidence')).rejects.toThrow(/had other options/);
  const original = read('long.csv');
  writeFileSync(input, original.replace('day 999', 'day 998'));
  await expect(predict('words', ...resume)).rejects.toThrow(/had other notes/);
  writeFileSync(input, original);

  await predict('words', ...resume);
  expect(spy.mock.calls.slice(3).flatMap(([documents]) => documents)).toHaveLength(1000 - 512);
  expect(read(`resumed.${format}`)).toBe(read(`whole.${format}`));
  expect(readdirSync(root).filter((name) => name.startsWith(`resumed.${format}.`))).toEqual([]);
});

test('predict without --resume leaves nothing of a killed run', async () => {
  for (const ending of ['unfinished', '0123abcd.part']) writeFileSync(at(`anew.csv.${ending}`), '');
  await run('predict', at('words'), at('train.csv'), '--out', at('anew.csv'));
  expect(readdirSync(root).filter((name) => name.startsWith('anew.'))).toEqual(['anew.csv']);
});

test("an option's file travels with the run, and counts by its contents on resuming", async () => {
  await useRedis();
  const spans = [{ start: 0, end: 10, label: 'problem' }];
  const marked = [1, 2, 3, 4].map((day) =>
    JSON.stringify({ text: `chest pain for ${day} days`, spans }),
  );
  writeFileSync(at('marked.jsonl'), marked.join('\n'));
  await run('train', 'concepts', at('marked.jsonl'), '--method', 'baseline', '--out', at('spans'));
  const lexicon = (code: string) =>
    writeFileSync(at('own.csv'), `term,code,label\nchest pain,${code},problem\n`);
  const given = ['--lexicon', at('own.csv')];
  lexicon('C1');
  await run('batch', 'submit', at('spans'), at('marked.jsonl'), '--out', at('coded'), ...given);
  const predict = () =>
    run('predict', at('spans'), at('long.csv'), '--out', at('spans.jsonl'), '--resume', ...given);
  notes('long.csv', 300);
  failCall(2);
  await expect(predict()).rejects.toThrow('a fault');

  lexicon('C2');
  await expect(predict()).rejects.toThrow(/had other options/);
  await run('batch', 'work', at('coded'));
  expect(jsonLines(read('coded', 'results.jsonl'))[0].spans[0].code).toBe('C1');
});
