import { readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { SECURITY_HEADERS } from '../../../headers.ts';
import { safeName } from '../../../kit/contents.ts';
import { readKitManifest } from '../../../kit/manifest.ts';
import { isHubName } from '../../../model/hub-name.ts';
import { openRounded, roundWeights } from '../../../model/rounded.ts';
import { SafetensorsFile, writeSafetensors } from '../../../model/safetensors.ts';
import { tinyAnswerer } from '../../../tasks/qa/testing/checkpoint.ts';
import { topicNotes } from '../../../tasks/testing/notes.ts';
import { openCheckpoint } from '../../checkpoint.ts';
import { openEngine } from '../../engine.ts';
import { writeWholeFolder } from '../../files.ts';
import { saveModel } from '../../saved-model.ts';
import { sha256, TINY_BERT, writeRepo } from '../../testing/mock-hub.ts';
import { bedside, expectRefusal, freePort, startNode, succeed } from '../../testing/run.ts';
import { scratch } from '../../testing/scratch.ts';

test('rounding moves no weight by more than half a step of its own run', async () => {
  const value = fc.oneof(
    fc.constant(0),
    fc.integer({ min: -1e6, max: 1e6 }).map((n) => n / 1e4),
  );
  const matrix = fc.array(value, { minLength: 99, maxLength: 99 });
  const property = fc.asyncProperty(matrix, async (numbers) => {
    const values = Float32Array.from(numbers).fill(0, 32, 64);
    const tensors = { wide: { shape: [33, 3], values }, head: { shape: [3, 33], values } };
    const original = await SafetensorsFile.open(new Blob([writeSafetensors(tensors)]), 'original');
    const file = await openRounded(new Blob([await roundWeights(original, async () => {})]), 'kit');
    expect(file.keys()).toEqual(['wide', 'head']);
    expect(await file.read('head')).toEqual(tensors.head);
    const wide = await file.read('wide');
    expect(wide.shape).toEqual([33, 3]);
    values.forEach((exact, i) => {
      const run = values.slice(i - (i % 32), i - (i % 32) + 32).map(Math.abs);
      expect(Math.abs(wide.values[i] - exact)).toBeLessThanOrEqual(Math.max(...run) / 251);
    });
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test('any names become distinct parts of a path', () => {
  const names = fc.array(
    fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('CON', '../a', 'a', 'a-2')),
  );
  const property = fc.property(names, (given) => {
    const taken = new Set<string>();
    const safe = given.map((name) => safeName(name, taken));
    expect(new Set(safe).size).toBe(given.length);
    for (const name of safe) expect(isHubName(name) && !/^con$|\W$|\//.test(name)).toBe(true);
  });
  fc.assert(property, { seed: 1 });
});

test('a kit holds each base once, no notes, and checksums that its launcher keeps to', async () => {
  const cwd = scratch();
  const notes = topicNotes(24).map((note) => ({ ...note, text: `${note.text} zq${note.id}note` }));
  const second = await openCheckpoint(writeRepo(join(cwd, 'second'), await tinyAnswerer()));
  let engine = await openEngine({ device: 'cpu', precision: 'f32', threads: 1 });
  const { files, summary } = await engine.train('classify', notes, { model: TINY_BERT, epochs: 1 });
  const exact = await (await engine.load(files)).as('classify').predict(notes);
  engine.close();
  const saved = JSON.parse(new TextDecoder().decode(files['bedside.json']));
  saved.bases.push({ name: second.name, hash: await second.hash(), precision: 'f32' });
  await saveModel(files, join(cwd, 'one.zip'));
  await saveModel(
    { ...files, 'bedside.json': Buffer.from(JSON.stringify(saved)) },
    join(cwd, '[two] & #'),
  );

  await succeed(cwd, 'kit', 'one.zip', '[two] & #', '--weights', 'int8', '--out', 'kit.zip');
  const held = unzipSync(readFileSync(join(cwd, 'kit.zip')));
  const kit = join(cwd, 'kit');
  await writeWholeFolder(kit, Object.entries(held));
  const paths = Object.keys(held);
  const text = (path: string) => Buffer.from(held[path]).toString();
  const sums = paths
    .filter((path) => path !== 'SHA256SUMS')
    .map((path) => `${sha256(held[path])}  ${path}`);
  expect(text('SHA256SUMS').trim().split('\n').sort()).toEqual(sums.sort());
  expect(paths.filter((path) => path.startsWith('demo/') || /zq\d+note/.test(text(path)))).toEqual(
    [],
  );
  expect(text('README.md')).toContain(String.raw`\[two\] \& \#`);
  expect(text('README.md')).toContain('2 base models from outside');
  const { models, bases } = readKitManifest(text('kit.json'));
  expect(models.map(({ name }) => name)).toEqual(['one', '[two] & #']);
  expect(bases.map(({ hash }) => hash)).toEqual([summary.bases[0].hash, await second.hash()]);
  expect(() => readKitManifest('{"formatVersion": 2}')).toThrow(/newer Bedside/);

  // The stored weights serve a model from the original ones, and the other way about.
  const folder = join(kit, 'checkpoints', bases[0].name);
  engine = await openEngine({ device: 'cpu', precision: 'f32', threads: 1 });
  const near = await (await engine.load(files, folder)).as('classify').predict(notes);
  const there = await engine.train('classify', notes, { model: folder, method: 'head' });
  await engine.load(there.files, TINY_BERT);
  engine.close();
  expect(there.summary.bases).toMatchObject([{ hash: bases[0].hash, rounded: true }]);
  expect(near.map(({ label }) => label)).toEqual(exact.map(({ label }) => label));
  expect(near).not.toEqual(exact);

  const port = await freePort();
  const launcher = startNode(cwd, ['kit/start.mjs', String(port)]);
  await launcher.printed('stdout', `:${port}/`);
  const page = await fetch(`http://127.0.0.1:${port}/?use`);
  expect(await page.text()).toBe(text('index.html'));
  for (const [name, value] of Object.entries(SECURITY_HEADERS)) {
    expect(page.headers.get(name)).toBe(value);
    expect(text('nginx.conf')).toContain(`add_header ${name} "${value}" always;`);
    expect(text('web.config')).toContain(`<add name="${name}" value="${value}" />`);
  }
  const status = (path: string, headers = {}) =>
    new Promise((resolve) =>
      get({ host: '127.0.0.1', port, path, headers }, (response) =>
        resolve(response.resume().statusCode),
      ),
    );
  expect([await status('/../one.zip'), await status('/', { host: 'other.test' })]).toEqual([
    404, 403,
  ]);

  const weights = readFileSync(join(folder, 'rounded.safetensors'));
  weights[weights.length - 1] ^= 1;
  writeFileSync(join(folder, 'rounded.safetensors'), weights);
  await expect((await openCheckpoint(folder)).hash()).rejects.toThrow(/has been changed/);
  expectRefusal(
    await startNode(cwd, ['kit/start.mjs']).result,
    /rounded.safetensors is missing or has been changed/,
  );
  expectRefusal(await bedside(cwd, 'kit', 'one.zip', '--out', 'kit'), /kit is already there/);
  expectRefusal(
    await bedside(cwd, 'kit', 'one.zip', '--threshold', '0.5', '--out', 'other'),
    /--threshold is for .*, not classify/,
  );
});
