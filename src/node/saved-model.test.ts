import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readModel, saveModel } from './saved-model.ts';
import { scratch } from './testing/scratch.ts';

const bytes = (text: string) => new TextEncoder().encode(text);
const first = {
  'bedside.json': bytes('{}'),
  'README.md': bytes('first'),
  'adapter_config.json': bytes('{}'),
};
const second = { 'bedside.json': bytes('{ }'), 'README.md': bytes('second') };

async function texts(path: string) {
  const entries = Object.entries(await readModel(path));
  return Object.fromEntries(entries.map(([name, file]) => [name, Buffer.from(file).toString()]));
}

it.each(['new/model', 'new/model.zip'])('replaces the model at %s only when asked', async (out) => {
  const path = join(scratch(), out);
  await saveModel(first, path);
  await expect(saveModel(second, path)).rejects.toThrow(/--overwrite/);
  expect(await texts(path)).toMatchObject({ 'README.md': 'first' });
  await saveModel(second, path, { overwrite: true });
  expect(await texts(path)).toEqual({ 'bedside.json': '{ }', 'README.md': 'second' });
});

it("leaves the user's other files in the folder", async () => {
  const folder = scratch();
  writeFileSync(join(folder, 'notes.csv'), 'mine');
  await saveModel(first, folder);
  await saveModel(second, folder, { overwrite: true });
  expect(readdirSync(folder).sort()).toEqual(['README.md', 'bedside.json', 'notes.csv']);
});

it.each([
  ['README.md', '.'],
  ['notes.csv', 'notes.csv'],
  ['notes.zip', 'notes.zip'],
])("never replaces the user's own %s", async (file, out) => {
  const folder = scratch();
  writeFileSync(join(folder, file), 'mine');
  await expect(saveModel(first, join(folder, out), { overwrite: true })).rejects.toThrow(
    /does not belong to a trained model/,
  );
  expect(readdirSync(folder)).toEqual([file]);
  expect(readFileSync(join(folder, file), 'utf8')).toBe('mine');
});

it('says when there is no model to read', async () => {
  const folder = scratch();
  mkdirSync(join(folder, 'empty'));
  for (const name of ['empty', 'absent']) {
    await expect(readModel(join(folder, name))).rejects.toThrow(/no trained model/);
  }
});
