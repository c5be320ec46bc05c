/**
 * Models as released versions saved them, with the answers that those versions gave. Never remake one:
 * for a new task, form or format, add a zip and its entry in answers.json.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { testHost } from '#test-host';
import { headedSource } from '../model/heads/testing/headed.ts';
import { fixture } from '../model/testing/fixtures.ts';
import { MODEL_FILES, TUNED_FILE, unzipModel } from './archive.ts';
import { TASK_NAMES } from './descriptions.ts';
import { Engine } from './engine.ts';
import recorded from './fixtures/answers.json';
import { FORMAT_VERSION, readManifest } from './manifest.ts';

const FOLDER = new URL('fixtures/', import.meta.url);
const models = readdirSync(FOLDER)
  .filter((file) => file.endsWith('.zip'))
  .map((file) => {
    const files = unzipModel(readFileSync(new URL(file, FOLDER)), file);
    return { name: file.replace('.zip', ''), files, manifest: readManifest(files) };
  });
let engine: Engine;

async function checkpoint(name: string) {
  if (name === 'tiny-bert') return testHost.checkpoint(fixture(name));
  // These are put together in memory, so they have no file to hash.
  const { hash } = models
    .flatMap((each) => each.manifest.bases)
    .find((base) => base.name === name)!;
  return { ...(await headedSource(name)), hash: async () => hash };
}

beforeAll(async () => {
  engine = await Engine.open(
    { ...testHost, checkpoint },
    { device: 'cpu', threads: 1, precision: 'f32' },
  );
  return () => engine.close();
});

test.each(models)(
  '$name gives the answers that it gave then',
  async ({ name, files, manifest }) => {
    const { notes, answers } = recorded[name];
    // A base model that was given as a folder is recorded by its path.
    const [base] = manifest.bases.map((each) => basename(each.name));
    const model = await engine.load(files, base);
    onTestFinished(() => model.dispose());
    const roughly = JSON.parse(JSON.stringify(answers), (_, value) =>
      typeof value === 'number' ? expect.closeTo(value, 3) : value,
    );
    expect(await model.predict(notes)).toMatchObject(roughly);
  },
);

test('there is a fixture of each format, of each task in the present one, and of each file', () => {
  const kinds = models.map(({ manifest }) => `${manifest.task} ${manifest.formatVersion}`);
  expect(kinds).toEqual(
    expect.arrayContaining(TASK_NAMES.map((task) => `${task} ${FORMAT_VERSION}`)),
  );
  expect(new Set(models.map(({ manifest }) => manifest.formatVersion)).size).toBe(FORMAT_VERSION);
  // A fully tuned model is among the fixtures of exchange/.
  const held = [TUNED_FILE, ...models.flatMap(({ files }) => Object.keys(files))];
  expect(MODEL_FILES.filter((file) => !held.includes(file))).toEqual([]);
});
