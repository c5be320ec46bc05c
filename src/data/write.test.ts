import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { readText } from './decode.ts';
import { delimitedRows } from './formats/delimited-rows.ts';
import { collect, fileOf, readAll, stream } from './testing/read-all.ts';
import { writeTable } from './write.ts';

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
const documents = fc.array(fc.record({ id: trimmed, text, label, patient: trimmed }), {
  minLength: 1,
  maxLength: 6,
});
const write = async (rows, format) => (await collect(writeTable(stream(rows), format))).join('');

test.each(['csv', 'tsv', 'jsonl'])('documents survive being written as %s', (format) =>
  fc.assert(
    fc.asyncProperty(documents, async (written) => {
      const read = await readAll(await write(written, format));
      expect(read.documents).toEqual(written.map((document) => ({ ...document })));
      expect(read).toMatchObject({ format, skipped: [], warnings: [] });
    }),
    RUNS,
  ),
);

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
