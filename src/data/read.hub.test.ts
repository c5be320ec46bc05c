import { openAsBlob } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openData } from './read.ts';
import { summarise } from './summary.ts';
import { collect } from './testing/read-all.ts';

async function load(name, columns = {}) {
  const folder = process.env.BEDSIDE_DATA;
  if (!folder) throw new Error('Set BEDSIDE_DATA to the folder of data sets.');
  const data = await openData({ name, blob: await openAsBlob(join(folder, name)) }, columns);
  const summary = summarise(await collect(data.documents()));
  expect(data).toMatchObject({ skipped: [], warnings: [] });
  return { ...summary, columns: data.columns };
}

test.each([
  ['mtsamples/train.csv', 1191, 13],
  ['mtsamples/test.csv', 512, 13],
  ['tcga-staging/train.csv', 733, 4],
  ['tcga-staging/test.csv', 300, 4],
  ['tcga-breast/train.csv', 173, 2],
  ['tcga-breast/test.csv', 74, 2],
  ['tcga-breast/reviewed.csv', 47, 2],
  ['ddi-2013/train.csv', 17_260, 5],
  ['ddi-2013/test.csv', 5688, 5],
])('%s has %i documents and %i labels', async (name, documents, labels) => {
  const summary = await load(name);
  expect(summary.columns).toEqual({ id: 'id', text: 'text', label: 'label' });
  expect(summary.documents).toBe(documents);
  expect(summary.labels).toHaveLength(labels);
});

test('mtsamples/unlabelled.csv has 1784 documents', async () => {
  expect((await load('mtsamples/unlabelled.csv')).documents).toBe(1784);
});

test('the drug lexicon has 16581 rows', async () => {
  const summary = await load('lexicons/drugbank-vocabulary.csv', { text: 'Common name' });
  expect(summary.documents).toBe(16_581);
});
