/** Small, valid files of each format. All their text is fictional. */
import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { unzipSync, zipSync } from 'fflate';
import { headerLine } from '../../app/project/file/header.ts';
import type { Files } from './cage.ts';
import { utf8 } from './mutations.ts';
import { SECRET } from './secret.ts';

const bytes = (text: string) => Buffer.from(text, 'latin1');
const latin1 = (data: Uint8Array) => Buffer.from(data).toString('latin1');
const lines = (...all: string[]) => utf8(`${all.join('\n')}\n`);
const json = (...values: unknown[]) => lines(...values.map((value) => JSON.stringify(value)));

/** By its path from `src`. */
export const stored = (path: string) =>
  readFileSync(new URL(`../../${path}`, import.meta.url), 'latin1');

export function unzipped(zip: string): Files {
  const entries = Object.entries(unzipSync(bytes(zip)));
  return Object.fromEntries(entries.map(([name, data]) => [name, latin1(data)]));
}

export function zipped(files: Files, level: 0 | 1 = 0): Files {
  const entries = Object.entries(files).map(([name, text]) => [name, bytes(text)]);
  return {
    'a.zip': latin1(zipSync(Object.fromEntries(entries), { level, mtime: '2024-06-01T12:00' })),
  };
}

export function asSafetensors({ header, data = '\0'.repeat(40) }: Files): Files {
  const length = Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer);
  return { 'a.safetensors': latin1(length) + header + data };
}

/** A dictionary of one tensor, under a key that is given as opcodes. */
export const pickleOf = (key: string) =>
  `\x80\x02}q\x02${key}ctorch._utils\n_rebuild_tensor\n((U\x07storagectorch\nFloatStorage\nU\x01aU\x03cpuK\x01tQK\0K\x01\x85K\x01\x85tRs.`;

export const asTorch = (files: Files) => zipped({ ...files, 'm/data/a': '\0\0\0\0' });

export function asProject({ records }: Files): Files {
  const body = gzipSync(bytes(records), { level: 1 });
  return {
    'a.bedside':
      latin1(headerLine({ bytes: body.length, unpacked: records.length })) + latin1(body),
  };
}

export const recordsOf = (project: string): Files => ({
  records: latin1(gunzipSync(bytes(project.slice(project.indexOf('\n') + 1)))),
});

const NOTE = `Bitten ${SECRET} today.\nTook aspirin for pain.`;
const [FIRST, SECOND] = NOTE.split('\n');

export const TENSORS = {
  header: json({
    __metadata__: { format: 'pt' },
    a: { dtype: 'F32', shape: [2, 3], data_offsets: [0, 24] },
    b: { dtype: 'BF16', shape: [4], data_offsets: [24, 32] },
    c: { dtype: 'F64', shape: [], data_offsets: [32, 40] },
  }),
};

const ANN = lines(
  'T1\tInjury 0 6\tBitten',
  'T2\tDrug 31 38\taspirin',
  'T3\tSign 26 30;43 47\tTook pain',
  'E1\tInjury:T1 Theme:T2 Cause:E2',
  'E2\tSign:T3 Theme:E1',
  'R1\tTreats Arg1:T2 Arg2:E1',
  '*\tSame T1 T3',
  'A1\tSeverity E1 mild',
  'N1\tReference T2 MESH:D001241\taspirin',
  '#1\tAnnotatorNotes T1\tsure',
  '#2\tUnbroken T3\tContinues',
);
export const BRAT = {
  'a.txt': NOTE,
  'a.ann': ANN,
  'annotation.conf': lines('[entities]', 'Drug', '[events]', 'Injury Theme*:Drug'),
};
export const BRAT_FROM_WINDOWS = {
  'a.txt': utf8(`${NOTE.replace('\n', '\r\n')} 😀 e\u0301`),
  'a.ann': ANN,
};

export const CONLL = {
  'a.conll': lines(
    ...['-DOCSTART- -X- O', '', '# id = 1', 'Bitten VBN B-Injury', 'by IN O', 'it PRP O', ''],
    ...['Took VBD O', 'low JJ B-Drug', 'dose NN I-Drug', 'aspirin NN E-Drug', 'pain NN S-Sign'],
  ),
};
export const CONLL_BARE = {
  'a.tsv': lines('1\tTook\tO', '2\taspirin\tDrug', '', '1\tNo\tO', '2\tpain\tO'),
};

export const I2B2 = {
  'a.txt': NOTE,
  'a.con': lines('c="aspirin" 2:1 2:1||t="treatment"', 'c="bitten" 1:0 1:0||t="problem"'),
  'a.ast': lines('c="bitten" 1:0 1:0||t="problem"||a="present"'),
  'a.rel': lines('c="aspirin" 2:1 2:1||r="TrAP"||c="bitten" 1:0 1:0'),
};

export const PUBTATOR = {
  'a.txt': lines(
    ...[`1|t|${FIRST}`, `1|a|${SECOND}`, '1\t0\t6\tBitten\tDisease\tD1'],
    ...['1\t31\t38\taspirin\tChemical\tD2|D3\ta|b', '1\tCID\tD2\tD1', '', '2|t|Pain', '2|a|None.'],
  ),
};

const ASKED = { id: 'q1', question: 'What was taken?' };
export const SQUAD = {
  'a.json': json({
    data: [
      {
        paragraphs: [
          {
            context: NOTE,
            qas: [
              { ...ASKED, answers: [{ text: 'aspirin', answer_start: 31 }] },
              { ...ASKED, id: 2, is_impossible: true, answers: [] },
            ],
          },
        ],
      },
    ],
  }),
};
export const SQUAD_FLAT = {
  'a.jsonl': json({
    ...ASKED,
    context: NOTE,
    answers: { text: ['aspirin'], answer_start: [31] },
  }).repeat(2),
};

export const DOCCANO = {
  'a.jsonl': json(
    {
      ...{ id: 1, text: NOTE, meta: { patient: 'p1' } },
      entities: [{ id: 4, start_offset: 31, end_offset: 38, label: 'Drug' }],
      relations: [{ from_id: 4, to_id: 4, type: 'Same' }],
    },
    { text: NOTE, label: [[0, 6, 'Injury']], cats: ['urgent'] },
  ),
};

const RESULT = [
  { id: 'a', to_name: 'text', value: { start: 31, end: 38, text: 'aspirin', labels: ['Drug'] } },
  { id: 'a', from_name: 'sure', value: { start: 31, end: 38, choices: ['yes'] } },
  { from_id: 'a', to_id: 'a', direction: 'bi', labels: ['Same'] },
  { value: { choices: ['urgent'] } },
];
export const LABEL_STUDIO = {
  'a.json': json([{ id: 1, data: { text: NOTE }, annotations: [{ result: RESULT }] }]),
};

const MARKS = {
  spans: [
    { start: 0, end: 6, label: 'Injury', attributes: { sure: true } },
    {
      start: 26,
      end: 47,
      label: 'Sign',
      fragments: [
        { start: 26, end: 30 },
        { start: 43, end: 47 },
      ],
    },
  ],
  relations: [{ from: 0, to: 1, label: 'Causes', fromEvent: 0 }],
  events: [{ trigger: 0, label: 'Injury', arguments: [{ role: 'Theme', span: 1 }] }],
  groups: [{ label: 'Same', members: [{ span: 0, event: 0 }] }],
  questions: [{ id: 'q1', text: 'What was taken?', answers: [{ start: 31, end: 38 }] }],
};
const RECORD = {
  id: 'n1',
  text: NOTE,
  label: 'urgent',
  date: '2024-03-19',
  metadata: { ward: '7b' },
};
export const JSON_LINES = { 'a.jsonl': json({ ...RECORD, ...MARKS }, { ...RECORD, id: 'n2' }) };
export const JSON_TABLES = [
  {
    columns: ['id', 'text'],
    data: [
      [1, FIRST],
      [2, SECOND],
    ],
  },
  { id: { 0: 'n1', 1: 'n2' }, text: { 0: FIRST, 1: SECOND } },
].map((table) => ({ 'a.json': json(table) }));

export const TABLE = {
  'a.csv': lines('id,text,label,date', `n1,"${NOTE}",urgent,19/03/2024`, `n2,${SECOND},routine,`),
};

const attached = (contentType: string, text: string) => ({ contentType, data: btoa(text) });
const RESOURCES = [
  { resourceType: 'Patient', id: 'p1' },
  { resourceType: 'Binary', id: 'b1', ...attached('text/html', `<p>${FIRST}</p>`) },
  {
    ...{ resourceType: 'DocumentReference', id: 'n1', date: '2024-03-19' },
    subject: { reference: 'Patient/p1' },
    type: { coding: [{ code: 'letter' }] },
    content: [{ attachment: { url: 'Binary/b1' } }],
  },
  {
    ...{ resourceType: 'DiagnosticReport', id: 'n2', conclusion: FIRST },
    presentedForm: [attached('text/plain; charset=utf-8', NOTE)],
  },
  {
    ...{ resourceType: 'Composition', id: 'n3' },
    section: [{ title: 'History', text: { div: `<div>${FIRST}<br/>${SECOND}</div>` } }],
  },
];
export const FHIR = [
  { 'a.ndjson': json(...RESOURCES) },
  {
    'a.json': json({ resourceType: 'Bundle', entry: RESOURCES.map((resource) => ({ resource })) }),
  },
];

export const PROJECT_RECORDS = {
  records: json(
    { name: 'Study' },
    { kind: 'settings', key: 'options', value: { method: 'baseline' } },
    { kind: 'markings', key: 0, value: MARKS },
    { kind: 'documents', key: 0, value: [{ ...RECORD, ...MARKS, test: false }] },
  ),
};

export const PAIRS = {
  'a.csv': lines(
    'id,text,label,e1_start,e1_end,e1_type,e2_start,e2_end,e2_text',
    `p1,"${NOTE}",treats,31,38,drug,43,47,pain`,
    `p2,${SECOND},"[""none""]",5,12,drug,17,21,pain`,
  ),
};

export const REFERRALS = {
  'a.csv': lines(
    'id,patient,team,referral_date,discharge_date',
    'r1,0001,Heart,19/03/2024,2024-05-01 09:30',
    'r2,0002,,2 Apr 2024,',
  ),
};

export const OBO = {
  'a.obo': lines(
    ...['format-version: 1.2', 'default-namespace: disease', '', '[Term]', 'id: X:1'],
    ...['name: heart failure {a="b"} ! remark', 'synonym: "cardiac \\"failure\\"" EXACT []'],
    ...[
      'is_a: X:2',
      '',
      '[Term]',
      'id: X:2',
      'name: dropsy',
      'is_obsolete: true',
      '[Typedef]',
      'id: a',
    ],
  ),
};

export const UMLS = {
  'MRCONSO.RRF': lines(
    'C0000001|ENG|P|L1|PF|S1|Y|A1||||SRC|PT|1|Heart failure (disorder)|0|N||',
    'C0000001|ENG|S|L2|VO|S2|N|A2||||SRC|SY|1|Cardiac failure, NOS|0|N||',
  ),
  'MRSTY.RRF': lines('C0000001|T047|B2|Disease or Syndrome|AT1||'),
};

export const TERMS = [
  {
    'a.csv': lines(
      'code,term,label,synonyms',
      'X1,heart failure,problem,CHF|cardiac failure',
      `X2,aspirin,drug,"['ASA']"`,
    ),
  },
  { 'drugs.txt': lines('# A list', 'term', 'aspirin|ASA', '"warfarin"') },
];

export const CUES = {
  'cues.txt': lines(
    'format 1',
    '<sign> = sign | signs',
    '[before: negated]',
    'no (<sign> of|) | \\(-\\) # remark',
  ),
};
export const SEMANTIC_TYPES = {
  'types.txt': lines('format 1', '[problem]', 'T047 Disease or Syndrome # remark'),
};

export const PACK = {
  'pack.json': json({
    ...{ formatVersion: 1, title: 'Breast', others: ['margin'] },
    features: [
      {
        ...{ name: 'er', title: 'ER', question: 'What is ER?', synonyms: ['ER'] },
        classes: [
          { name: 'negative' },
          { name: 'positive', phrases: ['+'], denied: 'negative', from: 1 },
        ],
        number: { unit: '%', min: 0, max: 100 },
      },
      { name: 'pr', title: 'PR', question: 'What is PR?', synonyms: ['PR'], like: 'er' },
    ],
  }),
};

export const KIT = {
  'kit.json': json({
    ...{ formatVersion: 1, bedside: '0.1.0', full: false, checksums: { 'a.zip': '00' } },
    models: [
      { name: 'a', task: 'classify', file: 'a.zip', card: 'a.txt', options: { threshold: 0.5 } },
    ],
    bases: [{ name: 'local/a', hash: '00', rounded: false }],
  }),
};
