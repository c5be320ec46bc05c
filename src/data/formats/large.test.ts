import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openData, previewTable, TooManyDocuments } from '../read.ts';
import { fileOf, readAll, refusal } from '../testing/read-all.ts';
import { openSource } from './open.ts';

const NOTE = 'Seen in the café, "tight" chest,\r\nworse at night. ';
const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
const csvRow = (text) => `7,${/[",\r\n]/.test(text) ? quoted(text) : text},urgent`;
const LAYOUTS = {
  csv: (texts) => ['Exported today', 'number,text,label', ...texts.map(csvRow), ''].join('\r\n'),
  jsonl: (texts) =>
    texts
      .map((text) => `${JSON.stringify({ kind: 'text', text, inner: { text: NOTE } })}\n`)
      .join(''),
};

/** Notes how far into the file anything but its end was read. */
function watched(content: string | Uint8Array, name: string) {
  const { blob } = fileOf(content);
  const seen = { bytes: 0 };
  const slice = (start, end) => {
    const part = blob.slice(start, end);
    if (start + part.size < blob.size) seen.bytes = Math.max(seen.bytes, start + part.size);
    return part;
  };
  return {
    seen,
    file: { name, blob: { size: blob.size, slice, arrayBuffer: () => blob.arrayBuffer() } },
  };
}

/** Over one block of the quick count. */
const LONG = Array(1700).fill(NOTE.repeat(210));
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

test.each([
  ['inside a quoted cell', 'csv', (whole) => whole.slice(0, -500)],
  ['after a line break in a cell', 'csv', (whole) => whole.slice(0, whole.lastIndexOf('worse'))],
  ['between cells', 'csv', (whole) => whole.slice(0, whole.lastIndexOf(',urgent'))],
  ['within a character', 'csv', (whole) => Buffer.from(`${whole}8,a,é`).subarray(0, -1)],
  ['in UTF-16', 'csv', (whole) => utf16(whole.slice(0, -500))],
  ['inside a string', 'jsonl', (whole) => whole.slice(0, -500)],
  ['after an inner brace', 'jsonl', (whole) => whole.slice(0, -2)],
])('a large file cut %s (%s) is refused from its end', async (_, format, cut) => {
  const { file, seen } = watched(cut(LAYOUTS[format](LONG)), `a.${format}`);
  expect((await refusal(file)).message).toContain('cut off');
  expect(seen.bytes).toBeLessThanOrEqual(1 << 20);
});

test.each([
  ['no last line end', LAYOUTS.csv(LONG).trimEnd()],
  ['no quotation marks', LAYOUTS.csv(Array(900).fill('word '.repeat(2000))).trimEnd()],
  ['notes that look like rows', LAYOUTS.csv(Array(900).fill('\n1,2,3,4,'.repeat(1200))).trimEnd()],
  ['UTF-16', utf16(LAYOUTS.csv(LONG.slice(0, 500)).trimEnd())],
])('a large file with %s is not taken for a cut one', async (_, content) => {
  expect((await openData(fileOf(content))).columns.text).toBe('text');
});

test.each(['csv', 'jsonl'])('the quick count of %s is never too high', async (format) => {
  const text = fc.constantFrom(
    NOTE,
    'Plain words of a note',
    '',
    'NULL',
    '\\N',
    ' \n'.repeat(9),
    '\u00a0\u3000\u000b'.repeat(9),
    'a\\',
    '{"text":"x"}\n',
  );
  const property = fc.asyncProperty(
    fc.array(text, { maxLength: 30, size: 'max' }),
    async (texts) => {
      const file = fileOf(LAYOUTS[format]([NOTE, NOTE, NOTE, ...texts]), `a.${format}`);
      const table = await openSource(file, {
        hints: [],
        report: { warn() {}, skip() {} },
        where: String,
      });
      const count = await table.countNotes(table.header.indexOf('text'), Infinity);
      const { documents } = await readAll(file, { text: 'text' });
      expect(count).toBeLessThanOrEqual(documents.length);
      expect(count).toBeGreaterThan(texts.filter((each) => each === NOTE).length);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test.each(['csv', 'jsonl'])('too many notes in %s are refused on opening', async (format) => {
  const file = fileOf(LAYOUTS[format]([...LONG, '', '']), `a.${format}`);
  await expect(openData(file, {}, { maxDocuments: 1690 })).rejects.toThrow(TooManyDocuments);
  await expect(previewTable(file, { maxDocuments: 1690 })).rejects.toThrow(TooManyDocuments);
  expect((await refusal(file, {}, { maxDocuments: 1699 })).message).toContain('1,699 notes');
  expect((await readAll(file, {}, { maxDocuments: 1700 })).documents).toHaveLength(1700);
});
