/** Inputs that once hung a reader, crashed it or were misread, each with what must become of it. */
import { tokenizerFile } from '../../text/testing/tokenizer-file.ts';
import type { Files } from './cage.ts';
import { flood, nested, series } from './mutations.ts';
import type { ReaderName } from './readers.ts';
import * as samples from './samples.ts';
import { asProject, asSafetensors, stored, unzipped, zipped } from './samples.ts';

/** With no refusal, it must be read. */
type Finding = [title: string, reader: ReaderName, files: () => Files, refusal?: string];

const changed = (files: Files, from: string | RegExp, to: string): Files =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, text.replace(from, to)]));

const MODEL = unzipped(stored('tasks/fixtures/classify-v2.zip'));

const pickled = (key: string) => samples.asTorch({ 'm/data.pkl': samples.pickleOf(key) });

/** Lists the zip's one file many times over, and says that each unpacks to nothing. */
function overlapping(name: string): Files {
  const zip = zipped({ [name]: 'a'.repeat(100_000) })['a.zip'];
  const [directory, end] = ['PK\x01\x02', 'PK\x05\x06'].map((mark) => zip.indexOf(mark));
  const entry = zip.slice(directory, end).replace(/(?<=^.{24}).{4}/s, '\0\0\0\0');
  const ending = zip.slice(end).replace(/(?<=^.{8}).{4}/s, '\0\x20\0\x20');
  return { 'a.zip': zip.slice(0, directory) + entry.repeat(0x2000) + ending };
}

const WORKBOOK = unzipped(stored('data/fixtures/notes.xlsx'));

const withSheets = (from: string, to: string): Files => ({
  'a.xlsx': zipped(changed(WORKBOOK, from, to))['a.zip'],
});

/** With one more row at the end of each sheet. */
const withRow = (row: string): Files => withSheets('</sheetData>', `${row}</sheetData>`);

const sharing = (i: number) => `"${i}":{"dtype":"F32","shape":[25000],"data_offsets":[0,100000]},`;

export const FINDINGS: Finding[] = [
  [
    'tensors that share their bytes',
    'safetensors',
    () =>
      asSafetensors({ header: `{${series(sharing).slice(0, -1)}}`, data: '\0'.repeat(100_000) }),
    'is damaged',
  ],
  ['a pickled key of nested tuples', 'torch', () => pickled(`)${'\x85'.repeat(20_000)}`)],
  ['a pickled key that doubles', 'torch', () => pickled(`K\x01${'q\0h\0\x86'.repeat(40)}`)],
  [
    'one token many times',
    'tokenizer',
    () => ({ 'vocab.txt': `[UNK]\n[CLS]\n[SEP]\n${flood('a\n')}` }),
  ],
  [
    "a token's id that is an object",
    'tokenizer',
    () => ({ 'tokenizer.json': tokenizerFile(['zz']).replace(/"zz":\d+/, '"zz":{"toString":1}') }),
    'is damaged',
  ],
  [
    'a merge of an object',
    'tokenizer',
    () => ({
      'tokenizer.json': stored('model/fixtures/tiny-llama/tokenizer.json').replace(
        /"merges": ?\[/,
        '$&[{"toString":1},"a"],',
      ),
    }),
    'is damaged',
  ],

  [
    'one sheet with no table, and one with a broken row',
    'notes',
    () => ({
      'a.xlsx': zipped({
        ...changed(WORKBOOK, '<row r="4"', '<row r="1"'),
        'xl/worksheets/sheet1.xml': '<worksheet/>',
      })['a.zip'],
    }),
    'damaged',
  ],
  ['cells whose tags never close', 'notes', () => withRow(flood('<c ')), 'damaged'],
  ['a tag that closes only at last', 'notes', () => withRow(`<c ${flood('a')}/>`), 'damaged'],
  [
    'brackets in a cell of CDATA',
    'notes',
    () => withRow(`<row r="9"><c r="B9" t="str"><v><![CDATA[BP <120, "K <3]]></v></c></row>`),
  ],
  ['a vast cell', 'notes', () => withRow(`<row><c><v>${'1'.repeat(5e6)}</v></c></row>`), 'damaged'],
  [
    'a vast rule after the table',
    'notes',
    () => withSheets('</worksheet>', `<dataValidation sqref="${'A1 '.repeat(1e6)}"/>$&`),
  ],
  ['a row beyond any sheet', 'notes', () => withRow('<row r="4294967296"/>'), 'damaged'],
  [
    'a stray cell far from a table',
    'notes',
    () => withRow('<row r="90000"><c r="XFD90000"><v>1</v></c></row>'),
    'reaches row 90000 and column 16384',
  ],
  [
    'an empty cell far from a table',
    'notes',
    () => withRow('<row r="90000"><c r="XFD90000" s="1"/></row>'),
  ],

  [
    'a changed letter in a zip of notes',
    'notes',
    () => changed(zipped(samples.BRAT), 'today', 'toady'),
    'damaged',
  ],
  [
    "a changed letter in a model's zip",
    'model',
    () => changed(zipped(MODEL), /(?<="seed": )\d/, '7'),
    'is damaged or',
  ],
  ["files of a model's zip that overlap", 'model', () => overlapping('README.md'), 'is damaged or'],
  [
    'a long name in a zip',
    'notes',
    () =>
      zipped({
        ...samples.BRAT,
        [`${'a'.repeat(65_000)}.txt`]: 'Well.',
        [`${'b'.repeat(65_000)}.txt`]: 'Well.',
      }),
  ],

  [
    'many codes for one span',
    'notes',
    () => ({ ...samples.BRAT, 'a.ann': `T1\tA 0 6\n${flood('N\tR T1 a\n')}` }),
  ],
  [
    'many choices in Label Studio',
    'notes',
    () => changed(samples.LABEL_STUDIO, '"urgent"', `${flood('1,')}1`),
  ],
  [
    'deeply nested JSON',
    'notes',
    () => changed(samples.JSON_LINES, '"urgent"', nested('[', '1', ']')),
    'JSON object',
  ],
  [
    'a row named as a method is',
    'notes',
    () => ({ 'a.json': '{"id":{"toString":1},"text":{"0":"No pain today."}}' }),
  ],
  [
    'a column named by an object',
    'notes',
    () => ({ 'a.json': '{"columns":["text",{"toString":1}],"data":[["No pain.",1]]}' }),
  ],
  [
    'many columns of one name',
    'notes',
    () => ({ 'a.csv': `text${',a'.repeat(19_000)}\nNo pain today.${','.repeat(19_000)}\n` }),
  ],
  [
    'too many columns',
    'notes',
    () => ({ 'a.csv': `text,id${flood(',a')}\nNo pain today.,1\n` }),
    'over 20,000 columns',
  ],
  [
    'a long number in a column of classes',
    'notes',
    () => ({
      'a.csv': `text,kind\nNo pain today.,${flood('1')}\nNo pain at all.,a\nNo pain at rest.,a\n`,
    }),
  ],

  [
    'many empty lines in a list of terms',
    'lexicon',
    () => ({ 'a.txt': `aspirin${flood('\n')}warfarin` }),
  ],
  ['a term with a run of marks', 'lexicon', () => ({ 'a.txt': `aspirin|a${flood(':')}b` })],
  ['one abbreviation in every entry', 'lexicon', () => ({ 'a.txt': 'ASA\n'.repeat(45_000) })],
  [
    'a list whose string never ends',
    'lexicon',
    () => ({ 'a.csv': `term,synonyms\naspirin,['${flood("\\'")}\n` }),
  ],
  [
    'a heading that never closes',
    'semanticTypes',
    () => ({ file: `[${flood('a')}` }),
    'no category',
  ],

  [
    'a feature named by an object',
    'pack',
    () => changed(samples.PACK, '"pr"', '{"toString":1}'),
    'feature 2',
  ],
  [
    'many features',
    'pack',
    () => changed(samples.PACK, '"features":[', `"features":[${flood('{"name":1},')}`),
    'over 100 features',
  ],
  [
    'a version that is an object',
    'kit',
    () => changed(samples.KIT, ':1,', ':{"toString":1},'),
    'kit.json',
  ],
  [
    "a span beyond a project's note",
    'project',
    () => asProject(changed(samples.PROJECT_RECORDS, '"end":6', '"end":600')),
    'is damaged',
  ],
  [
    "a link to nothing in a project's note",
    'project',
    () => asProject(changed(samples.PROJECT_RECORDS, '"fromEvent":0', '"fromEvent":7')),
    'is damaged',
  ],
];
