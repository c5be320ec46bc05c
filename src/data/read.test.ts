import { gzipSync } from 'fflate';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { MAX_NOTE_LENGTH } from './limits.ts';
import { openData } from './read.ts';
import { collect, fileOf, folderOf, readAll, refusal } from './testing/read-all.ts';

const NOTES = [
  { id: '007', text: 'Chest pain, worse at night;\nsays it is "tight".', label: 'urgent' },
  { id: '008', text: 'Café-au-lait spots on the back since birth.', label: 'routine' },
  { id: '009', text: 'Hearing is stable, and she has no vertigo.', label: 'routine' },
];
const save = (options = {}) => `${Papa.unparse(NOTES, { newline: '\n', ...options })}\n`;
const CLEAN = save();
const utf16 = (text) => Buffer.from(text, 'utf16le');

describe('the same documents from a file with', () => {
  test.each([
    ['nothing unusual', CLEAN],
    ['a byte-order mark', `\ufeff${save({ quotes: true })}`],
    ['UTF-16', utf16(`\ufeff${save({ delimiter: '\t' })}`)],
    ['big-endian UTF-16', utf16(`\ufeff${CLEAN}`).swap16()],
    ['UTF-16 and no mark', utf16(CLEAN)],
    ['Latin-1', Buffer.from(CLEAN, 'latin1')],
    ['semicolons', save({ delimiter: ';' })],
    ['tabs', save({ delimiter: '\t' })],
    ['bars', save({ delimiter: '|' })],
    ['a space after each comma', save({ delimiter: ', ' })],
    ['a space before unquoted cells', save({ delimiter: ', ' }).replaceAll(', "', ',"')],
    ['a sep= line', `sep=^\r\n${save({ delimiter: '^' })}`],
    ['CRLF', save({ newline: '\r\n' })],
    ['CR', save({ newline: '\r' }).trimEnd()],
    ['mixed line ends', CLEAN.replace('urgent\n', 'urgent\r\n')],
    ['no last line end', save({ quotes: true }).trimEnd()],
    ['a title', `Referrals, March\n\n${CLEAN}`],
    ['a padded title', `Notes;;\nExported by:;Clinic 4;\n;;\n${save({ delimiter: ';' })}`],
    ['empty rows', `\n${CLEAN.replace('urgent\n', 'urgent\n\n,,\n  \n')},,\n`],
    ['empty columns', CLEAN.replace(/(label|urgent|routine)\n/g, '$1,,\n')],
    ['other header case and spacing', CLEAN.replace('id,text,label', ' ID ,Text,LABEL ')],
    ['the header repeated', CLEAN.replace('urgent\n', 'urgent\nid,text,label\n')],
    ['ids guarded for Excel', CLEAN.replace(/^00\d/gm, '="$&"')],
    ['JSON Lines, wrongly named', NOTES.map((note) => JSON.stringify(note)).join('\r\n\r\n')],
  ])('%s', async (_, content) => {
    const { documents, skipped } = await readAll(content, {}, { label: true });
    expect(documents).toEqual(NOTES);
    expect(skipped).toEqual([]);
  });
});

describe('encodings', () => {
  const PROSE = 'the patient and the family were in the room and all of the tests were for the';

  test('Windows-1252 keeps its quotes and dashes, and is named', async () => {
    const bytes = Buffer.from(`text\n\x93Caf\xe9\x94 \x96 ${PROSE}\n`, 'latin1');
    const { documents, warnings } = await readAll(bytes);
    expect(documents[0].text).toBe(`“Café” – ${PROSE}`);
    expect(warnings).toEqual([expect.stringContaining('windows-1252')]);
  });

  test('a folder of legacy letters gets one warning, and so has room for others', async () => {
    const letter = Buffer.from(`\x93Caf\xe9\x94 \x96 ${PROSE}`, 'latin1');
    const letters = Array.from({ length: 110 }, (_, n) => [`a/${n}.txt`, letter]);
    const { warnings } = await readAll(
      folderOf({ ...Object.fromEntries(letters), 'b/old/last.txt': PROSE }),
    );
    expect(warnings).toEqual([
      expect.stringContaining('windows-1252'),
      expect.stringContaining('deeper folders'),
    ]);
  });

  test.each(['utf8', 'latin1'] as const)('%s whose only accent comes late', async (encoding) => {
    const content = `text\n${`${PROSE}\n`.repeat(15_000)}seen in the café today\n${PROSE}\n`;
    const { documents } = await readAll(Buffer.from(content, encoding));
    expect(documents.at(-2).text).toBe('seen in the café today');
  });
});

describe('rows', () => {
  describe.each([',', ';', '\t'])('parted by %j, with no names above them', (delimiter) => {
    test.each([
      ['id', 'text', 'label'],
      ['text', 'label'],
      ['label', 'text'],
    ])('are refused, whatever headings the notes have: %s, %s', async (...columns) => {
      const notes = ['EXAMINATION', 'Summary', 'PLAN'].map((heading, n) => ({
        id: `n${n}`,
        text: `Seen today with a cough for ${n + 2} weeks.\n\n${heading}:\nThe chest is clear and the heart sounds are normal.\nShe will come back in a month if it has not gone.`,
        label: n ? 'routine' : 'urgent',
      }));
      const { message } = await refusal(Papa.unparse(notes, { header: false, delimiter, columns }));
      expect(message).toContain('does not seem to have a row of column names');
    });
  });

  test('line numbers are not taken for labels', async () => {
    const rows = [1, 2, 1, 2].map((line) => `${line},Seen today with a cough\n`).join('');
    const { columns, warnings } = await readAll(`LINE,NOTE_TEXT\n${rows}`);
    expect(columns).toEqual({ text: 'NOTE_TEXT' });
    expect(warnings).toEqual([expect.stringContaining('run over several rows')]);
  });

  test('labels differing in case or spacing take the commonest spelling', async () => {
    const labels = ['NON URGENT', 'Non urgent', ' Non  urgent', 'nonurgent', '__proto__', ' '];
    const { documents, warnings } = await readAll(
      `text,label\n${labels.map((label) => `Cough,${label}\n`).join('')}`,
    );
    expect(documents.map(({ label }) => label)).toEqual([
      ...Array(4).fill('Non urgent'),
      '__proto__',
      undefined,
    ]);
    expect(warnings).toEqual([expect.stringMatching(/"Non urgent" only in case or spacing/)]);
  });

  test('a label that may stand for none is pointed out', async () => {
    const { warnings } = await readAll('text,label\nCough,NA\nRash,skin\n');
    expect(warnings).toEqual([expect.stringContaining('"NA" was read as a label')]);
  });

  test('ids count data rows, and skipped rows are numbered as in a spreadsheet', async () => {
    const data = await openData(fileOf('Title\n\ntext,label\nCough,a\n\n ,b\nRash,b\n'));
    await collect(data.documents());
    expect((await collect(data.documents())).map(({ id }) => id)).toEqual(['1', '3']);
    expect(data.skipped).toEqual([{ place: 'row 6', reason: 'it has no text' }]);
  });

  test.each([
    ['a.csv', 'id,text\nMRN1,Cough\nMRN2,\nMRN3,Rash\n', ['1', '3']],
    ['a.txt', '77|t|Cough\n77|a|Dry\n\n88|t|Rash\n88|a|Red\n', ['1', '2']],
  ])('numbers in place of the ids of %s match its rows', async (name, text, ids) => {
    const data = await openData({ name, blob: new Blob([text]) }, {}, { numbered: true });
    expect((await collect(data.documents())).map(({ id }) => id)).toEqual(ids);
  });

  test('an empty id cannot clash with a numbered one', async () => {
    const { documents } = await readAll('id,text\n2,Cough\n,Rash\n');
    expect(documents.map(({ id }) => id)).toEqual(['2', 'row-2']);
  });

  test('a row shifted by an unquoted comma or line break is skipped', async () => {
    const { documents, skipped } = await readAll(
      'id,text,label\n1,Cough, fever,a\n2,Rash,b\n3,Sore\nthroat,a\n4,Fall,b\n',
    );
    expect(documents.map(({ id }) => id)).toEqual(['2', '4']);
    expect(skipped.map(({ place }) => place)).toEqual(['row 2', 'row 4', 'row 5']);
    expect(skipped[0].reason).toContain('4 cells for 3 columns');
  });

  test('rows that leave off their empty last cells are read', async () => {
    const { documents, skipped, warnings } = await readAll(
      'id,text,label,ward\n1,Cough,a\n2,Rash,a\n3,Fall,b,W\n4,Cut\n',
    );
    expect(documents.map(({ label }) => label)).toEqual(['a', 'a', 'b', undefined]);
    expect(skipped).toEqual([]);
    expect(warnings).toEqual([expect.stringContaining('too few cells, row 2 first')]);
  });

  test('a footer is not a note', async () => {
    const { documents, skipped } = await readAll('text,label\nCough,a\n\n(1 row affected)\n');
    expect(documents).toHaveLength(1);
    expect(skipped.map(({ place }) => place)).toEqual(['row 4']);
  });

  test('stray quotes within a row stay as text', async () => {
    const { documents, warnings } = await readAll(
      'text,label\nA 2" cut,a\n"Says "fine" today",b\n',
    );
    expect(documents.map(({ text }) => text)).toEqual(['A 2" cut', 'Says "fine" today']);
    expect(warnings).toEqual([expect.stringContaining('kept as text, first in row 3')]);
  });

  test('a quoted comma does not make up for a separator with no space after it', async () => {
    const { documents } = await readAll('id, text, label\n1,"Cough, fever", a\n2, Rash, b\n');
    expect(documents.map(({ text }) => text)).toEqual(['Cough, fever', 'Rash']);
  });

  test('a one-column file keeps its commas', async () => {
    const notes = ['Cough, fever', 'Rash on both arms, itchy at night', 'Fall; no injury'];
    const { documents } = await readAll(`Notes\n${notes.join('\n')}\n`);
    expect(documents.map(({ text }) => text)).toEqual(notes);
  });

  test('JSON Lines: late keys, nested keys, long numbers and lists of one', async () => {
    const last =
      '{"text":"Rash: 1234567890123456","label":["a"],"patient":{"id":9007199254740993}}';
    const { documents, format } = await readAll(`${'{"text":"Cough"}\n'.repeat(600)}${last}`);
    expect(format).toBe('jsonl');
    expect(documents.at(-1)).toEqual({
      id: '601',
      text: 'Rash: 1234567890123456',
      label: 'a',
      patient: '9007199254740993',
    });
  });
});

describe('refusals name the cause and quote no note:', () => {
  const noise = Uint8Array.from({ length: 4000 }, (_, i) => Math.imul(i * i, 2654435761) >>> 24);
  test.each([
    ['no bytes', '', /is empty/],
    ['only blank lines', '\ufeff\r\n \n', /is empty/],
    ['only empty cells', ',,\n,,\n', /column names/],
    ['only a header', 'id,text,label', /no notes/],
    ['no text in any row', 'text,label\n,a\n,b\n', /No note .*it has no text/],
    ['no header', '1,Zed has chest pain.,urgent\n2,Zed has a rash.,routine\n', /column names/],
    ['no header, short notes', 'Zed unwell,urgent\nZed better,routine\n', /column names/],
    ['no header, coded ids', 'n1,Zed note,a\nn2,Zed has a rash on both arms,b\n', /column names/],
    ['no header, one column', 'Zed has pain, and a cough\nZed is well\n', /column names/],
    ['a cut in a quoted cell', 'id,text\n1,Cough\n2,"Zed has', /Row 3 .*never closed/],
    ['a cut between cells', 'id,text,label\n1,Cough,a\n2,Zed has', /row 3.*cut off/],
    ['a cut in a character', Buffer.from('text\nZed café é').subarray(0, -1), /cut off/],
    ['a quote that joins rows', 'text,label\n"Zed,a\n"Rash",b\n', /Row 2 .*stray quotation/],
    ['a cut in JSON Lines', '{"text":"Cough"}\n{"text":"Zed', /Line 2 .*cut off/],
    ['a comment in JSON Lines', '# Export\n{"text":"Zed"}\n', /Line 1 .*JSON object/],
    ['gzip', gzipSync(Buffer.from(CLEAN)), /compressed.*unpack/],
    ['a web page', '<!DOCTYPE html><p>Zed', /web page/],
    ['noise', noise, /binary data|not text/],
  ])('%s', async (_, content, cause) => {
    const { message } = await refusal(content);
    expect(message).toMatch(cause);
    expect(message).toContain('notes.csv');
    expect(message).not.toContain('Zed');
  });
});

describe('limits', () => {
  test('a note may have 2 million characters, counted in code points', async () => {
    const longest = `${'a '.repeat(MAX_NOTE_LENGTH / 2 - 1)}😀😀`;
    expect((await readAll(`text\n"${longest}"\n`)).documents[0].text.length).toBe(longest.length);
    expect((await refusal(`text\n${longest}a\n`)).message).toMatch(/row 2 .*2,000,000/);
  });

  /** A file of about a terabyte, which counts the bytes asked of it. */
  function endless(start, filler) {
    const block = filler.repeat((1 << 20) / filler.length);
    const blob = {
      size: 2 ** 40,
      read: 0,
      slice(from, to) {
        blob.read += to - from;
        return new Blob([(from === 0 ? start + block : block).slice(0, to - from)]);
      },
    };
    return blob;
  }

  test.each([
    ['an unclosed quote', 'id,text\n1,"', '2,Cough\n'],
    ['a line that never ends', '{"text":"a"}\n{"text":"', 'a}'],
  ])('%s does not swallow a huge file', async (_, start, filler) => {
    const blob = endless(start, filler);
    await expect(openData({ name: 'huge', blob })).rejects.toThrow(/2,000,000 characters/);
    expect(blob.read).toBeLessThan(25e6);
  });

  test('a huge JSON file that is cut off is refused without being read through', async () => {
    const blob = endless('', '{"text":"Cough');
    await expect(openData({ name: 'huge', blob })).rejects.toThrow(/cut off/);
    expect(blob.read).toBeLessThan(5e6);
  });

  test('reading goes no further than the documents taken', async () => {
    const blob = endless('id,text\n', '2,Cough\n');
    const data = await openData({ name: 'huge', blob });
    const first = await data.documents()[Symbol.asyncIterator]().next();
    expect(first.value).toEqual({ id: '2', text: 'Cough' });
    // The first block, once each for the format, annotations, header, columns and documents,
    // and three to look at the end.
    expect(Math.floor(blob.read / 2 ** 20)).toBe(8);
  });
});
