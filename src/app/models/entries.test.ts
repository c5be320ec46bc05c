import { expect, it } from 'vitest';
import { DEFAULT_CHECKPOINT } from '../../model/source.ts';
import { DEFAULT_SHAPE } from '../../plan/shape.ts';
import { CATALOGUE_NAMES, listEntries, typedName } from './entries.ts';

const shape = { width: 8, inner: 32, layers: 1, positions: 64 };
const copy = (name: string, hash: string) => ({ name, hash, bytes: 5, shape, kept: true });

it('starts with the default model', () => {
  const [first] = listEntries([], { reach: 'hub', models: [] });
  expect(first).toMatchObject({ name: DEFAULT_CHECKPOINT, shape: DEFAULT_SHAPE, source: 'hub' });
});

it('lists each name once, and prefers what is stored to what is said', () => {
  const stored = [copy('ward', 'new'), copy(DEFAULT_CHECKPOINT, 'x'), copy('ward', 'old')];
  const entries = listEntries(stored, { reach: 'site', models: [{ name: 'clinic/own' }] });
  expect(entries.map(({ name }) => name)).toEqual([...CATALOGUE_NAMES, 'clinic/own', 'ward']);
  expect(entries[0]).toMatchObject({ title: 'MiniLM', bytes: 5, shape, source: undefined });
  expect(entries.at(-2)).toMatchObject({ source: 'site', copies: [] });
  expect(entries.at(-1)!.copies.map(({ hash }) => hash)).toEqual(['new', 'old']);
});

it.each([' a/b ', 'https://huggingface.co/a/b', 'huggingface.co/a/b/tree/main', 'hf.co/a/b?x=1'])(
  'reads a name from "%s"',
  (text) => expect(typedName(text)).toBe('a/b'),
);
