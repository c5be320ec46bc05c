import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { checkWritable, writeWhole } from './files.ts';
import { scratch } from './testing/scratch.ts';

it('changes no file if any content fails part-way', async () => {
  const folder = scratch();
  writeFileSync(join(folder, 'a'), 'old');
  async function* failing() {
    yield 'half';
    throw new Error('broken');
  }
  await expect(
    writeWhole([join(folder, 'a'), 'new'], [join(folder, 'b'), failing()]),
  ).rejects.toThrow('broken');
  expect(readdirSync(folder)).toEqual(['a']);
  expect(readFileSync(join(folder, 'a'), 'utf8')).toBe('old');
});

it('finds out whether a path can be written, and leaves nothing', async () => {
  const folder = scratch();
  writeFileSync(join(folder, 'file'), '');
  await checkWritable(join(folder, 'deep', 'model'));
  await expect(checkWritable(join(folder, 'file', 'model'))).rejects.toThrow(/^Cannot write/);
  expect(readdirSync(folder)).toEqual(['file']);
});
