import { expect, test } from 'vitest';
import { z } from 'zod';
import { Part } from './part.ts';
import { MemoryShelf } from './shelf.ts';

const NAMES = new Part('names', 1, z.string());
const NAMESAKES = new Part('namesakes', 1, z.string());

test('a part reads and removes its own records alone', async () => {
  const shelf = new MemoryShelf();
  await shelf.write([NAMES.put('b/1', 'B'), NAMES.put('a', 'A'), NAMESAKES.put('a', 'other')]);
  expect(await NAMES.all(shelf)).toEqual([
    ['a', 'A'],
    ['b/1', 'B'],
  ]);
  await shelf.write([NAMES.remove(undefined, 'b/')]);
  expect(await NAMES.all(shelf)).toEqual([['a', 'A']]);
  await shelf.write([NAMES.remove()]);
  expect([await NAMES.get(shelf, 'a'), await NAMESAKES.get(shelf, 'a')]).toEqual([
    undefined,
    'other',
  ]);
});

test('an older value is upgraded, and a newer or a damaged one is refused', async () => {
  const shelf = new MemoryShelf();
  const lists = new Part('names', 2, z.array(z.string()), (value) => [value]);
  await shelf.write([NAMES.put('old', 'A'), lists.put('new', ['B']), NAMES.put('bad', 1 as never)]);
  expect(await lists.get(shelf, 'old')).toEqual(['A']);
  await expect(NAMES.get(shelf, 'new')).rejects.toThrow('newer Bedside');
  await expect(NAMES.get(shelf, 'bad')).rejects.toThrow('record of names is damaged');
});
