import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { MAX_CELL_LENGTH, MAX_NOTE_LENGTH } from '../limits.ts';
import { pastedData, previewTable } from '../read.ts';
import { fileOf, fixture, folderOf, readAll, refusal, written } from '../testing/read-all.ts';

const zipOf = (files) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]),
    ),
  );
const texts = ({ documents }) => documents.map(({ text }) => text);

/** As scripts/fixtures/notes.py writes them. */
const NOTES = [
  {
    id: '007',
    text: 'Chest pain 😀,\r\nworse at night.',
    label: 'urgent',
    patient: '0012',
    date: '2024-03-09',
    metadata: { dose: '1.1' },
  },
  {
    id: '008',
    text: '=Café-au-lait spots since birth. ',
    label: 'routine',
    patient: '0013',
    date: '2024-02-01T14:30:00',
    metadata: { dose: '2' },
  },
  { id: '009', text: 'Hearing is stable, with no vertigo.', patient: '0013' },
];
const WORD_TEXT =
  'Café-au-lait spots\nWeight:\t70 kg\n☒ Smoker\n☐ Diabetic\n\nDrug\tDose\nAspirin\t75 mg';
const PDF_TEXT = 'Café-au-lait spots\nsince birth.\n\nNo vertigo.';

// Unless a test names its file, it is called notes.csv, so the format is told by content alone.
describe('Excel', () => {
  test.each(['notes.xlsx', 'notes.1904.xlsx'])(
    '%s keeps zeros, dates and returns',
    async (name) => {
      const { documents, format, warnings } = await readAll(fixture(name));
      expect({ documents, format }).toEqual({ documents: NOTES, format: 'xlsx' });
      expect(warnings).toContainEqual(expect.stringMatching(/"Referrals" was read, not "About"/));
    },
  );

  test('a sheet can be named', async () => {
    const named = await readAll(fixture('notes.xlsx'), { sheet: 'referrals' });
    expect(named.documents).toEqual(NOTES);
    const { message } = await refusal(fixture('notes.xlsx'), { sheet: 'April' });
    expect(message).toMatch(/no filled sheet "April".*"About" and "Referrals"/);
  });

  test('a full cell is pointed out, and a longer one is never written', async () => {
    const text = 'a'.repeat(MAX_CELL_LENGTH);
    const read = await readAll(await written([{ id: '1', text }], 'xlsx'));
    expect(texts(read)).toEqual([text]);
    expect(read.warnings).toEqual([expect.stringMatching(/32,767 characters, row 2/)]);
    await expect(written([{ id: '1', text: `${text}a` }], 'xlsx')).rejects.toThrow(
      /cut "text" in row 2/,
    );
  });
});

test.each(['snappy', 'zstd', 'gzip'])('Parquet with %s', async (codec) => {
  const { documents, format } = await readAll(fixture(`notes.${codec}.parquet`));
  const visit = { 'visit.number': '9007199254740993' };
  expect(format).toBe('parquet');
  expect(documents).toEqual(
    NOTES.map((note) => ({ ...note, metadata: { ...note.metadata, ...visit } })),
  );
});

test('Word keeps soft breaks, tabs, tick boxes and table rows, but not deleted text', async () => {
  const { documents, format } = await readAll(fileOf(fixture('letter.docx'), 'in/letter.docx'));
  expect({ documents, format }).toEqual({
    documents: [{ id: 'letter', text: WORD_TEXT }],
    format: 'docx',
  });
});

test('a PDF gives its lines, and names a page that has none', async () => {
  const read = await readAll(fixture('letter.pdf'));
  expect(texts(read)).toEqual([PDF_TEXT]);
  expect(read.warnings).toEqual([expect.stringMatching(/Page 2 .*scan/)]);
});

describe('JSON', () => {
  const notes = [
    { id: 'a', text: 'Chest pain at night.', label: 'urgent' },
    { id: 'b', text: 'A mole since birth.', label: 'routine' },
  ];
  const columns = Object.keys(notes[0]);
  const byColumn = (cells) =>
    Object.fromEntries(columns.map((key) => [key, cells(notes.map((note) => note[key]))]));
  test.each([
    ['a list', notes],
    [
      'a wrapped list',
      { count: 2, description: 'March', links: [{ rel: 'self' }], result: { notes } },
    ],
    ['notes under their ids', Object.fromEntries(notes.map(({ id, ...note }) => [id, note]))],
    ['a list of rows', [columns, ...notes.map(Object.values)]],
    ['lists by column', byColumn((cells) => cells)],
    ["pandas' columns", byColumn((cells) => ({ ...cells }))],
    ["pandas' split", { columns, index: [0, 1], data: notes.map(Object.values) }],
  ])('%s', async (_, value) => {
    for (const indent of [0, 2]) {
      const read = await readAll(JSON.stringify(value, null, indent));
      expect(read).toMatchObject({ format: 'json', documents: notes, skipped: [] });
    }
  });

  test('a nested resourceType does not make notes FHIR', async () => {
    const note = { ...notes[0], metadata: { resourceType: 'Letter' } };
    expect((await readAll(JSON.stringify(note))).documents).toEqual([note]);
  });

  test('two lists of notes are a question', async () => {
    const { message } = await refusal(JSON.stringify({ train: notes, test: notes }));
    expect(message).toMatch(/"train" and "test" could each hold/);
  });
});

describe('folders', () => {
  const FILES = {
    'urgent/10.txt': 'Chest pain.\r\n',
    'urgent/9.pdf': fixture('letter.pdf'),
    'urgent/scan.pdf': fixture('scan.pdf'),
    'routine/9.DOCX': fixture('letter.docx'),
    'routine/cut.docx': fixture('letter.docx').subarray(0, 9000),
    'routine/~$9.docx': 'lock',
    'new.txt': Buffer.from('\ufeffCafé', 'utf16le'),
    'photo.jpg': 'x',
    '.DS_Store': 'x',
  };
  const zipped = (path) =>
    zipOf(
      Object.fromEntries([
        ...Object.entries(FILES).map(([name, content]) => [path(name), content]),
        ['__MACOSX/._x', 'x'],
      ]),
    );

  test.each([
    ['a folder', folderOf(FILES)],
    ['a zip of its files', zipped((name) => name)],
    ['a zip of the folder', zipped((name) => `letters/${name}`)],
    ['a zip with backslashes', zipped((name) => `letters/${name}`.replaceAll('/', '\\'))],
  ])('%s: sub-folders are labels, and each file left out has its reason', async (_, source) => {
    const { documents, skipped } = await readAll(source, {}, { label: true });
    expect(documents).toEqual([
      { id: 'new', text: 'Café' },
      { id: 'routine/9', text: WORD_TEXT, label: 'routine' },
      { id: 'urgent/9', text: PDF_TEXT, label: 'urgent' },
      { id: 'urgent/10', text: 'Chest pain.\r\n', label: 'urgent' },
    ]);
    expect(skipped).toEqual([
      { place: 'photo.jpg', reason: 'it is not a .txt, .docx or .pdf file' },
      { place: 'routine/cut.docx', reason: expect.stringMatching(/^it is .* cut off/) },
      { place: 'urgent/scan.pdf', reason: 'it is a PDF with no text, as a scan is' },
    ]);
  });

  test('sub-folders can be patients instead', async () => {
    const { documents } = await readAll(folderOf({ 'p1/a.txt': 'Cough' }), { patient: 'folder' });
    expect(documents).toEqual([{ id: 'p1/a', text: 'Cough', patient: 'p1' }]);
  });

  test('there are no columns to preview, and training needs sub-folders', async () => {
    const folder = folderOf({ 'a.txt': 'Cough', 'b.txt': 'Rash' });
    expect(await previewTable(folder)).toBeUndefined();
    expect((await refusal(folder, {}, { label: true })).message).toMatch(
      /one sub-folder for each label/,
    );
  });

  test('a zip of one table is that table', async () => {
    expect((await readAll(zipOf({ 'export/a.xlsx': fixture('notes.xlsx') }))).documents).toEqual(
      NOTES,
    );
  });
});

describe('text that may be a note or a table', () => {
  test.each([
    'Discharge summary\n\nThe patient came in with chest pain and went home well.\n',
    'History, examination\nShe has a cough, and a fever since last week.\n',
    'Report\nSeen today with a cough and a fever.\nDrug\tDose\nAspirin\t75 mg\nReview in a week.\n',
    '[Name] was seen today.\n',
  ])('%j is one note', async (text) => {
    expect((await readAll(fileOf(text, 'a.txt'))).documents).toEqual([{ id: 'a', text }]);
  });

  test.each([
    ['note\tclass\nChest pain at night\ta\nA mole since birth\tb', 2],
    ['Text\nChest pain at night\nA mole since birth', 2],
    ['Chest pain at night\n\nA mole since birth\n', 2],
    ['Chest pain at night\n\nSeen today\n---\nA mole\r\n---\r\nA rash', 3],
    ['Chest pain at night', 1],
  ])('pasted %j has %i notes', async (text, count) => {
    const read = await readAll(pastedData(text));
    expect(read.documents).toHaveLength(count);
    expect(texts(read)[0]).toMatch(/^Chest pain at night/);
  });
});

describe('FHIR', () => {
  const base64 = (content) => Buffer.from(content).toString('base64');
  const attached = (id, ...attachments) => ({
    resourceType: 'DocumentReference',
    id,
    subject: { reference: 'Patient/p1' },
    content: attachments.map((attachment) => ({ attachment })),
  });
  const RESOURCES = [
    {
      ...attached(
        'inline',
        { contentType: 'application/pdf', data: base64(fixture('letter.pdf')) },
        { contentType: 'text/plain; charset=windows-1252', data: base64([0x93, 0xe9, 0x94]) },
      ),
      date: '2024-03-09T10:00:00+01:00',
      type: { coding: [{ display: 'Consult note' }] },
    },
    attached('linked', { url: 'https://example.invalid/fhir/Binary/b1/_history/2' }),
    {
      ...attached('contained', { url: '#c' }),
      contained: [
        {
          resourceType: 'Binary',
          id: 'c',
          contentType: 'application/pdf',
          data: base64(fixture('letter.pdf')),
        },
      ],
    },
    attached('outside', { url: 'https://example.invalid/fhir/Binary/b2' }),
    { ...attached('wrong', { data: base64('Cough') }), status: 'entered-in-error' },
    attached('damaged', { data: '***' }),
    {
      resourceType: 'DiagnosticReport',
      id: 'report',
      subject: { reference: 'urn:uuid:p1' },
      effectiveDateTime: '2024-03',
      conclusion: 'No fracture.',
    },
    { resourceType: 'Observation', id: 'o1' },
    {
      resourceType: 'Binary',
      id: 'b1',
      contentType: 'text/html',
      data: base64(
        '<!DOCTYPE html><style>p{}</style><p>BP &lt; 90<br>Caf&eacute;</p><table><tr><td>Na</td><td>140</td></tr></table>',
      ),
    },
  ];
  const ndjson = (resources) => resources.map((each) => `${JSON.stringify(each)}\n`).join('');

  test.each([
    [
      'a bundle',
      JSON.stringify(
        { resourceType: 'Bundle', entry: RESOURCES.map((resource) => ({ resource })) },
        null,
        1,
      ),
    ],
    ['NDJSON', ndjson(RESOURCES)],
    [
      'a bulk export',
      folderOf({
        'Binary.ndjson': ndjson(RESOURCES.slice(-1)),
        'Notes.ndjson': ndjson(RESOURCES.slice(0, -1)),
      }),
    ],
  ])('%s', async (_, source) => {
    const { documents, skipped, format } = await readAll(source, { label: 'type' });
    expect(format).toBe('fhir');
    expect(documents).toMatchObject([
      {
        id: 'inline',
        text: '“é”',
        patient: 'p1',
        date: '2024-03-09T10:00:00+01:00',
        label: 'Consult note',
      },
      { id: 'linked', text: 'BP < 90\nCafé\nNa\t140' },
      { id: 'contained', text: PDF_TEXT },
      { id: 'report', text: 'No fracture.', patient: 'p1', date: '2024-03' },
    ]);
    expect(skipped).toEqual([
      { place: 'DocumentReference/outside', reason: expect.stringContaining('never fetched') },
      { place: 'DocumentReference/wrong', reason: expect.stringContaining('in error') },
      { place: 'DocumentReference/damaged', reason: expect.stringContaining('base64') },
    ]);
  });
});

describe('refuses', () => {
  const half = (bytes) => bytes.subarray(0, bytes.length >> 1);
  /** Its directory says that the entry unpacks to 2 GB. The data is not there to be unpacked. */
  function declaringTooMuch(path) {
    const zip = Buffer.from(zipSync({ [path]: strToU8('Zed') }, { level: 0 }));
    zip.writeUInt32LE(2 ** 31, zip.indexOf('PK\x01\x02', 0, 'latin1') + 24);
    return zip;
  }
  test.each([
    ['a cut workbook', half(fixture('notes.xlsx')), /cut off/],
    ['a cut Word file', half(fixture('letter.docx')), /cut off/],
    ['a cut PDF', fixture('letter.pdf').subarray(0, -40), /PDF that is cut off/],
    ['cut Parquet', half(fixture('notes.snappy.parquet')), /Parquet file that is cut off/],
    ['cut JSON', '[{"text":"Zed"},{"te', /cut off/],
    ['a cut bundle', '{"resourceType":"Bundle","entry":[{"Zed', /cut off/],
    [
      'a damaged workbook',
      zipOf({ 'xl/workbook.xml': 'Zed' }),
      /workbook that is cut off, damaged/,
    ],
    [
      'a damaged Word file',
      zipOf({ 'word/document.xml': 'Zed' }),
      /Word file that is cut off, damaged/,
    ],
    ['a locked PDF', fixture('locked.pdf'), /password/],
    ['a scan', fixture('scan.pdf'), /no text.*OCR/],
    ['a huge zip', declaringTooMuch('a.txt'), /limit of 1 GB unpacked/],
    ['a huge workbook', declaringTooMuch('xl/workbook.xml'), /limit of 1 GB unpacked/],
    ['a huge Word file', declaringTooMuch('word/document.xml'), /limit of 1 GB unpacked/],
    ['a huge note', fileOf('Zed '.repeat(MAX_NOTE_LENGTH), 'notes.txt'), /2,000,000/],
    [
      'a zip of zips',
      zipOf({ 'a.zip': zipOf({ 'b.zip': zipOf({ 'c.txt': 'Zed' }) }) }),
      /by itself/,
    ],
    [
      'a zip of unlike tables',
      zipOf({ 'a.csv': 'text\nZed', 'b.csv': 'id,text\n1,Zed' }),
      /"a.csv" and "b.csv"/,
    ],
    ['an empty zip', zipOf({}), /holds no \.txt/],
    [
      'text named as a PDF',
      fileOf('Zed is well today.', 'notes.pdf'),
      /plain text, not what its name says/,
    ],
    [
      'a table with no header',
      fileOf('Zed is well.\ta\nZed is ill.\tb', 'notes.txt'),
      /column names/,
    ],
    [
      'FHIR with no notes',
      '{"resourceType":"Patient","name":[{"text":"Zed"}]}',
      /no DocumentReference/,
    ],
    ['an ontology', 'format-version: 1.2\n\n[Term]\nid: X:1\nname: Zed\n', /OBO ontology/],
    [
      'a list of terms',
      'Name,Synonyms\nZed,Zed one | Zed two\nAy,Ay one | Ay two\n',
      /list of terms/,
    ],
  ])('%s', async (_, source, cause) => {
    const { message } = await refusal(source);
    expect(message).toMatch(cause);
    expect(message).toContain('notes.');
    expect(message).not.toContain('Zed');
  });
});
