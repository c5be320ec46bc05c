/** What is fuzzed. To add a format, add a row. */
import type { Files } from './cage.ts';
import type { Form } from './mutations.ts';
import type { ReaderName } from './readers.ts';
import * as samples from './samples.ts';
import { asProject, asSafetensors, recordsOf, stored, unzipped, zipped } from './samples.ts';
import { SECRET } from './secret.ts';

export interface Target {
  reader: ReaderName;
  form: Form;
  samples: Files[];
  /** Puts damaged files in a sound container, so that the damage gets past its checks. */
  wrap?: (files: Files) => Files;
  words?: string[];
  /** Of the usual number of runs, for a reader that is slow by design. */
  share?: number;
}

const weights = (name: string) => stored(`model/fixtures/weights-files/${name}`);
const project = (name: string) => stored(`app/project/file/fixtures/${name}.bedside`);
const alone = (...contents: string[]) => contents.map((file) => ({ file }));

const MODELS = ['classify-v1', 'classify-v2', 'triage-v2'].map((name) =>
  stored(`tasks/fixtures/${name}.zip`),
);
const only = (files: Files, pattern: RegExp) =>
  Object.fromEntries(Object.entries(files).filter(([name]) => pattern.test(name)));
const TORCH = unzipped(weights('views-zip.bin'));
const OPCODES = [
  ...'()]}NtaesubRQ.\x85\x86\x88\x93\x94',
  ...['q\0', 'h\0', 'h\x02', 'K\x01', 'J\xff\xff\xff\x7f', 'U\x01a', 'ccollections\nOrderedDict\n'],
  ...['ctorch._utils\n_rebuild_tensor_v2\n', 'ctorch._utils\n_rebuild_parameter\n'],
];

/** Damages some parts of an Office file, and leaves its zip sound. */
function office(name: string, parts: RegExp): Target {
  const whole = unzipped(stored(`data/fixtures/${name}`));
  return {
    reader: 'notes',
    form: 'text',
    samples: [only(whole, parts)],
    wrap: (files) => ({ [name]: zipped({ ...whole, ...files })['a.zip'] }),
    share: 0.5,
  };
}

function tokenizerOf(model: string, file: string): Files {
  const folder = `model/fixtures/tiny-${model}`;
  return { [file]: stored(`${folder}/${file}`), config: stored(`${folder}/tokenizer_config.json`) };
}

export const TARGETS: Record<string, Target> = {
  safetensors: { reader: 'safetensors', form: 'binary', samples: [asSafetensors(samples.TENSORS)] },
  'a safetensors header': {
    reader: 'safetensors',
    form: 'json',
    samples: [samples.TENSORS],
    wrap: asSafetensors,
  },
  'a PyTorch zip': {
    reader: 'torch',
    form: 'binary',
    samples: alone(weights('views-zip.bin'), weights('views-zip64.bin')),
  },
  'a legacy PyTorch file': {
    reader: 'torch',
    form: 'binary',
    words: OPCODES,
    samples: alone(weights('views-legacy.bin'), weights('views-legacy-protocol-4.bin')),
  },
  'a short pickle': {
    reader: 'torch',
    form: 'pickle',
    words: OPCODES,
    samples: [{ 'm/data.pkl': samples.pickleOf('U\x01a') }],
    wrap: samples.asTorch,
  },
  'a pickle': {
    reader: 'torch',
    form: 'binary',
    words: OPCODES,
    samples: [only(TORCH, /\.pkl$/)],
    wrap: (files) => zipped({ ...TORCH, ...files }),
  },

  brat: { reader: 'notes', form: 'text', samples: [samples.BRAT, samples.BRAT_FROM_WINDOWS] },
  CoNLL: {
    reader: 'notes',
    form: 'text',
    words: ['-DOCSTART-', 'B-', 'O', '\t', ' ', '\n'],
    samples: [samples.CONLL, samples.CONLL_BARE],
  },
  i2b2: {
    reader: 'notes',
    form: 'text',
    words: ['||', 'c="', '" ', ' ', '1:0 '],
    samples: [samples.I2B2],
  },
  PubTator: {
    reader: 'notes',
    form: 'text',
    words: ['|t|', '|a|', '\t', ' ', '\n'],
    samples: [samples.PUBTATOR],
  },
  SQuAD: { reader: 'notes', form: 'json', samples: [samples.SQUAD, samples.SQUAD_FLAT] },
  'doccano and Label Studio': {
    reader: 'notes',
    form: 'json',
    samples: [samples.DOCCANO, samples.LABEL_STUDIO],
  },
  'notes in JSON': {
    reader: 'notes',
    form: 'json',
    samples: [samples.JSON_LINES, ...samples.JSON_TABLES],
  },
  'marked pairs': { reader: 'notes', form: 'text', samples: [samples.PAIRS] },
  'a zip of notes': {
    reader: 'notes',
    form: 'binary',
    samples: [zipped(samples.BRAT), zipped(samples.I2B2, 1)],
  },
  referrals: { reader: 'referrals', form: 'text', samples: [samples.REFERRALS] },

  OBO: { reader: 'lexicon', form: 'text', samples: [samples.OBO] },
  UMLS: { reader: 'lexicon', form: 'text', samples: [samples.UMLS] },
  'tables and lists of terms': { reader: 'lexicon', form: 'text', samples: samples.TERMS },
  cues: {
    reader: 'cues',
    form: 'text',
    words: ['(a|b)', '<sign>', '(', ')', '|', '['],
    samples: [samples.CUES],
  },
  'semantic types': { reader: 'semanticTypes', form: 'text', samples: [samples.SEMANTIC_TYPES] },

  'a template': {
    reader: 'template',
    form: 'text',
    words: ['{', '}', '{{', '{mask}', '{soft*256}'],
    samples: alone('{note} {soft:It is} {{a}} {soft*3} about {mask}.'),
  },
  'label words': {
    reader: 'labelWords',
    form: 'text',
    samples: alone('Heart=heart,chest pain; ENT / Head_Neck'),
  },
  'a pair in brackets': {
    reader: 'typedPair',
    form: 'text',
    samples: alone(`[Bitten | injury] ${SECRET}, took [aspirin].`),
  },
  'a pack': { reader: 'pack', form: 'json', samples: [samples.PACK] },
  'kit.json': { reader: 'kit', form: 'json', samples: [samples.KIT] },

  "a model's zip": { reader: 'model', form: 'binary', samples: alone(...MODELS) },
  "a model's manifest": {
    reader: 'model',
    form: 'json',
    samples: MODELS.map((zip) => only(unzipped(zip), /^bedside/)),
    wrap: zipped,
  },
  'a project file': {
    reader: 'project',
    form: 'text',
    samples: [asProject(samples.PROJECT_RECORDS)],
  },
  'a locked project file': {
    reader: 'project',
    form: 'text',
    samples: alone(project('format-1-locked')),
    share: 0.02,
  },
  "a project's records": {
    reader: 'project',
    form: 'json',
    samples: [samples.PROJECT_RECORDS, recordsOf(project('format-2'))],
    wrap: asProject,
  },

  CSV: { reader: 'notes', form: 'text', samples: [samples.TABLE] },
  FHIR: { reader: 'notes', form: 'json', samples: samples.FHIR },
  Word: office('letter.docx', /word\/document\.xml$/),
  Excel: office('notes.xlsx', /xl\/(worksheets\/\w+|sharedStrings|workbook)\.xml$/),

  'tokenizer.json': {
    reader: 'tokenizer',
    form: 'json',
    samples: ['llama', 'modernbert'].map((model) => tokenizerOf(model, 'tokenizer.json')),
  },
  'vocab.txt': {
    reader: 'tokenizer',
    form: 'text',
    samples: ['bert', 'mpnet'].map((model) => tokenizerOf(model, 'vocab.txt')),
  },

  PDF: {
    reader: 'notes',
    form: 'binary',
    samples: ['letter', 'form'].map((name) => ({ 'a.pdf': stored(`data/fixtures/${name}.pdf`) })),
    share: 0.5,
  },
};
