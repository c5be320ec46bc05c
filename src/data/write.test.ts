import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { readText } from './decode.ts';
import { delimitedRows } from './formats/delimited-rows.ts';
import { collect, fileOf, readAll, stream, written } from './testing/read-all.ts';
import { TABLE_FORMATS, writeTable } from './write.ts';

const RUNS = { seed: 7, numRuns: 100 };
const PIECES = [
  ...`"',;|\t\n\r =+-@\\{`,
  '\r\n',
  '="1"',
  'é',
  'e\u0301',
  '👩‍⚕️',
  '痛',
  'pain',
  '007',
  '_x000D_',
  '<&>',
  '\v',
];
const text = fc
  .string({ unit: fc.constantFrom(...PIECES), minLength: 1, maxLength: 12 })
  .filter((value) => value.trim() !== '');
const trimmed = text.map((value) => value.trim());
const label = fc.constantFrom(
  'urgent',
  '-ve',
  '+ve',
  '=',
  'a, b',
  'sévère',
  '__proto__',
  undefined,
);
const metadata = fc.dictionary(
  fc.constantFrom('ward', 'MRN', 'text', 'spans', '__proto__', '=x'),
  text,
  { minKeys: 1, noNullPrototype: true },
);
const date = fc.constantFrom('2024-03-09', '1999-12-31T23:59:59+01:00', undefined);
const document = fc.record(
  { id: trimmed, text, label, patient: trimmed, date, metadata },
  { requiredKeys: ['id', 'text'], noNullPrototype: true },
);

/** Two words, marked and related, after any text at all. */
function annotated(before) {
  const at = [...before].length;
  return {
    text: `${before} pain ${before} né`,
    spans: [
      { start: at + 1, end: at + 5, label: 'Symptom' },
      { start: 2 * at + 7, end: 2 * at + 9, label: 'Word' },
    ],
    relations: [{ from: 0, to: 1, label: 'before' }],
  };
}
const documents = fc.array(
  fc.oneof(
    document,
    document.map((plain) => ({ ...plain, ...annotated(plain.text) })),
  ),
  { minLength: 1, maxLength: 6 },
);
const write = async (rows, format) => (await collect(writeTable(stream(rows), format))).join('');

test.each(TABLE_FORMATS)('documents survive being written as %s', (format) =>
  fc.assert(
    fc.asyncProperty(documents, async (given) => {
      const read = await readAll(await written(given, format));
      expect(read.documents).toEqual(given);
      expect(read).toMatchObject({ format, skipped: [], warnings: [] });
    }),
    RUNS,
  ),
);

const marked = fc
  .array(text, { minLength: 1, maxLength: 4 })
  .map((texts) => texts.map((before, at) => ({ id: `n${at}`, ...annotated(before) })));

test('texts, spans and relations survive a zip of brat', () =>
  fc.assert(
    fc.asyncProperty(marked, async (given) => {
      expect((await readAll(await written(given, 'brat'))).documents).toEqual(given);
    }),
    RUNS,
  ));

test('the marked words survive CoNLL', () => {
  const words = ({ text, spans }) =>
    spans.map(({ start, end, label }) => [[...text].slice(start, end).join(''), label]);
  return fc.assert(
    fc.asyncProperty(marked, async (given) => {
      const { documents } = await readAll(await written(given, 'conll'));
      expect(documents.map(words)).toEqual(given.map(words));
    }),
    RUNS,
  );
});

test('rows are the same wherever the blocks end', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(text, text), { minLength: 1, maxLength: 4 }),
      fc.constantFrom('\n', '\r\n'),
      fc.constantFrom('utf8', 'utf16le'),
      fc.integer({ min: 1, max: 9 }),
      async (rows, newline, encoding, blockBytes) => {
        const lines = await collect(writeTable(stream(rows.map(([a, b]) => ({ a, b }))), 'csv'));
        const content = lines.map((line) => line.slice(0, -1) + newline).join('');
        const file = fileOf(
          Buffer.from(encoding === 'utf8' ? content : `\ufeff${content}`, encoding),
        );
        const chunks = readText(file, expect.unreachable, blockBytes);
        const dialect = { delimiter: ',', newline: '\n' } as const;
        const read = await collect(delimitedRows(file.name, chunks, dialect, expect.unreachable));
        expect(read.slice(1).map(({ cells }) => cells)).toEqual(rows);
      },
    ),
    RUNS,
  ));

test('no cell of text starts as a formula does', () =>
  fc.assert(
    fc.asyncProperty(text, text, async (key, value) => {
      const { data } = Papa.parse(await write([{ [key]: value }], 'csv'), {
        delimiter: ',',
        newline: '\n',
      });
      for (const cell of data.flat()) expect(cell).not.toMatch(/^[=+\-@\t\r]/);
    }),
    RUNS,
  ));

test('nested objects become columns, lists JSON, and numbers stay numbers', async () => {
  const scores = Object.fromEntries([['__proto__', -0.5]]);
  const row = { id: '1', scores, review: false, embedding: Float32Array.of(1, 2) };
  expect(await write([row], 'csv')).toBe(
    'id,scores.__proto__,review,embedding\n1,-0.5,false,"[1,2]"\n',
  );
});

test('a field with no column is never dropped unseen', async () => {
  await expect(write([{ id: '1' }, { id: '2', label: 'a' }], 'csv')).rejects.toThrow('"label"');
});
