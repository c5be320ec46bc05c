import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openDataFile } from '../node/data-file.ts';
import { countAnnotations } from './annotations/types.ts';
import { collect, readAll, written } from './testing/read-all.ts';

async function load(name, options = {}) {
  const folder = process.env.BEDSIDE_DATA;
  if (!folder) throw new Error('Set BEDSIDE_DATA to the folder of data sets.');
  const data = await openDataFile(join(folder, name), options);
  return { ...data, documents: await collect(data.documents()) };
}

function count(documents) {
  const labels = new Set(documents.flatMap(({ label }) => label ?? [])).size;
  const counts = { documents: documents.length, labels };
  for (const [kind, number] of documents.map(countAnnotations).flatMap(Object.entries)) {
    counts[kind] = (counts[kind] ?? 0) + number;
  }
  return counts;
}

// The readers skip, or warn of, any span whose quoted text is not the slice at its offsets.
test.each([
  ['mtsamples/train.csv', 'csv', { documents: 1191, labels: 13 }],
  ['mtsamples/test.csv', 'csv', { documents: 512, labels: 13 }],
  ['mtsamples/unlabelled.csv', 'csv', { documents: 1784 }],
  ['tcga-staging/train.csv', 'csv', { documents: 733, labels: 4 }],
  ['tcga-staging/test.csv', 'csv', { documents: 300, labels: 4 }],
  ['tcga-breast/train.csv', 'csv', { documents: 173, labels: 2 }],
  ['tcga-breast/test.csv', 'csv', { documents: 74, labels: 2 }],
  ['tcga-breast/reviewed.csv', 'csv', { documents: 47, labels: 2 }],
  ['ddi-2013/train.csv', 'csv', { documents: 17_260, labels: 5, spans: 34_520, relations: 17_260 }],
  ['ddi-2013/test.csv', 'csv', { documents: 5688, labels: 5, spans: 11_376, relations: 5688 }],
  ['sdoh-social-history/train', 'brat', { documents: 239, events: 911 }],
  ['sdoh-social-history/test', 'brat', { documents: 110, events: 392 }],
  ['maccrobat/train', 'brat', { documents: 150, spans: 18_721, relations: 12_135 }],
  ['maccrobat/test', 'brat', { documents: 50, spans: 6468, relations: 4172 }],
  ['bc5cdr/train.pubtator', 'pubtator', { documents: 500, spans: 9385, relations: 1038 }],
  ['bc5cdr/test.pubtator', 'pubtator', { documents: 500, spans: 9809, relations: 1066 }],
  ['bc5cdr/train.conll', 'conll', { spans: 9385 }],
  ['bc5cdr/test.conll', 'conll', { spans: 9809 }],
  ['covid-qa/train.json', 'squad', { documents: 39, questions: 489 }],
  ['covid-qa/test.json', 'squad', { documents: 20, questions: 317 }],
])('%s is %s with %j, and survives JSON Lines', async (name, format, counts) => {
  const { documents, ...data } = await load(name);
  expect(data).toMatchObject({ format, skipped: [], warnings: [] });
  expect(count(documents)).toMatchObject(counts);
  expect((await readAll(await written(documents, 'jsonl'))).documents).toEqual(documents);
});

test('each marked drug is the slice at its offsets', async () => {
  const { documents } = await load('ddi-2013/test.csv');
  const quoted = await Promise.all(['e1', 'e2'].map((id) => load('ddi-2013/test.csv', { id })));
  const slices = documents.map(({ text, spans }) =>
    spans.map(({ start, end }) => [...text].slice(start, end).join('').trim()),
  );
  expect(slices).toEqual(documents.map((_, at) => quoted.map((read) => read.documents[at].id)));
});

test.each(['doid.obo', 'symp.obo', 'drugbank-vocabulary.csv'])('%s is not notes', async (name) => {
  await expect(load(`lexicons/${name}`)).rejects.toThrow(/list of terms/);
});

test('the drug lexicon has 16581 rows', async () => {
  const { documents } = await load('lexicons/drugbank-vocabulary.csv', { text: 'Common name' });
  expect(documents).toHaveLength(16_581);
});
