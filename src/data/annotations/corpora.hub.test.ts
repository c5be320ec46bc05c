import { openAsBlob, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { collect } from '../testing/read-all.ts';
import { annotationsOfPair, recognisePairs } from './pairs.ts';
import { openAll, openFiles, quotes, recorder } from './testing/open-all.ts';
import { countAnnotations } from './types.ts';
import { writeBrat } from './write.ts';

function pathOf(...parts) {
  const folder = process.env.BEDSIDE_DATA;
  if (!folder) throw new Error('Set BEDSIDE_DATA to the folder of data sets.');
  return join(folder, ...parts);
}

const textOf = (...parts) => readFileSync(pathOf(...parts), 'utf8');
const cellsOf = (...parts) =>
  textOf(...parts)
    .split('\n')
    .map((line) => line.split('\t'));

async function load(name, expected) {
  const path = pathOf(name);
  const entries = statSync(path).isFile()
    ? [[name, path]]
    : readdirSync(path).map((each) => [each, join(path, each)]);
  const files = await Promise.all(
    entries.map(async ([name, path]) => ({ name, blob: await openAsBlob(path) })),
  );
  const { documents, warnings, skipped } = await openFiles(files);
  expect({ warnings, skipped }).toEqual({ warnings: [], skipped: [] });
  const totals = { documents: documents.length };
  for (const [kind, count] of documents.map(countAnnotations).flatMap(Object.entries)) {
    totals[kind] = (totals[kind] ?? 0) + count;
  }
  expect(totals).toMatchObject(expected);
  return documents;
}

test.each([
  ['sdoh-social-history/train', { documents: 239, events: 911 }],
  ['sdoh-social-history/test', { documents: 110, events: 392 }],
  ['maccrobat/train', { documents: 150, spans: 18_721, relations: 12_135 }],
  ['maccrobat/test', { documents: 50, spans: 6468, relations: 4172 }],
])('%s has %o, and comes back from brat', async (name, counts) => {
  const documents = await load(name, counts);
  for (const document of documents) {
    const lines = cellsOf(name, `${document.id}.ann`).filter(([id]) => id.startsWith('T'));
    expect(quotes(document)).toEqual(lines.map((cells) => cells[2]));
  }
  const written = await collect(writeBrat(documents));
  const again = await openAll(Object.fromEntries(written.map(({ name, text }) => [name, text])));
  expect(again.documents).toEqual(documents);
});

test.each([
  ['train', 9385, 1038],
  ['test', 9809, 1066],
])('bc5cdr/%s has %i mentions in both forms, and %i relations', async (split, spans, relations) => {
  const [pubtator, conll] = ['pubtator', 'conll'].map((form) => `bc5cdr/${split}.${form}`);
  const abstracts = await load(pubtator, { documents: 500, spans, relations });
  const mentions = cellsOf(pubtator).filter((cells) => cells.length > 4);
  expect(abstracts.flatMap(quotes)).toEqual(mentions.map((cells) => cells[3]));

  const sentences = await load(conll, { spans });
  const tagged = cellsOf(conll).filter(([, tag]) => /^[BI]-/.test(tag));
  const joined = tagged.map(([token, tag]) => (tag[0] === 'B' ? '\n' : ' ') + token).join('');
  expect(sentences.flatMap(quotes)).toEqual(joined.slice(1).split('\n'));
});

test.each([
  ['covid-qa/train.json', 39, 489],
  ['covid-qa/test.json', 20, 317],
])('%s has %i articles and %i questions', async (name, documents, questions) => {
  const read = await load(name, { documents, questions });
  const asked = JSON.parse(textOf(name))
    .data.flatMap((article) => article.paragraphs)
    .flatMap(({ qas }) => qas);
  expect(
    read.flatMap(({ text, questions }) =>
      quotes({ text, spans: questions.flatMap(({ answers }) => answers) }),
    ),
  ).toEqual(asked.flatMap(({ answers }) => answers.map(({ text }) => text)));
});

test.each([
  ['ddi-2013/train.csv', 17_260],
  ['ddi-2013/test.csv', 5688],
])('%s has %i pairs', (name, pairs) => {
  const [header, ...rows] = Papa.parse<string[]>(textOf(name), { skipEmptyLines: true }).data;
  const { report, warnings, skipped } = recorder();
  const columns = recognisePairs(header)!;
  const documents = rows.map((cells) => {
    const [, text, label] = cells;
    return { text, ...annotationsOfPair(columns, cells, { text, label }, report, name) };
  });
  expect({ warnings, skipped }).toEqual({ warnings: [], skipped: [] });
  expect(documents.flatMap(({ relations }) => relations ?? [])).toHaveLength(pairs);
  expect(documents.map(quotes)).toEqual(rows.map((cells) => [cells[3], cells[7]]));
});
