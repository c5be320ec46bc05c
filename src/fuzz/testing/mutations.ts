/** Ways to damage a file. Each is small, plain data, so that a failure can print it. */
import fc from 'fast-check';
import { parseJson } from '../../json.ts';
import type { Files } from './cage.ts';

export const utf8 = (text: string) => Buffer.from(text).toString('latin1');

const INTEGERS = [0, 1, 0x7f, 0xff, 0x7fff, 0xffff, 2 ** 27, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1, -1];
const NUMBERS = ['0', '1', '2', '7', '40', '-1', '1.5', '1e9', '1e999', '999999999', '4294967296'];
const MARKS = [...' \t\n\r"\'\\,;:|=#!*-./0a([{<>}])', '\r\n', '\\"', '""', '\0'];
const WORDS = [
  ...MARKS,
  ...['__proto__', 'constructor', 'toString', 'length', 'NaN', '9'.repeat(400), '\xff', ''],
  ...['😀', 'e\u0301', '\ufeff', '\u2028', '\u00a0', 'İ', 'ﷺ'].map(utf8),
];
const VALUES = [
  ...NUMBERS,
  ...['null', 'true', '""', '" "', '"__proto__"', '"constructor"', '"\\ud800"', '[]', '{}'],
  ...['[null]', '[[]]', '[{}]', '{"__proto__":{"a":1}}', '{"toString":1}', '{"length":1e9}'],
];

/** Enough to show work that is quadratic, and to overflow the stack or a call's arguments. */
const [MOST_TIMES, MOST_BYTES, DEPTH] = [150_000, 450_000, 20_000];

const TOKEN = /\w+|[^]/g;
const LINE = /[^\n]*\n|[^\n]+/g;
const HOLE = '\0hole';

interface Choice {
  /** Each is taken modulo the number of places. */
  at: number;
  other: number;
  word: string;
}

const pick = <T>(items: readonly T[], index: number): T => items[index % items.length];

const splice = (text: string, at: number, length: number, added: string) =>
  text.slice(0, at) + added + text.slice(at + length);

/** Changes one match of the pattern. */
function edit(text: string, pattern: RegExp, at: number, change: (found: string) => string) {
  const match = pick([...text.matchAll(pattern)], at);
  return match ? splice(text, match.index, match[0].length, change(match[0])) : text;
}

/** Changes the JSON of one value, in a document or in one of its lines. */
function editJson(text: string, at: number, change: (json: string) => string): string {
  const inDocument = (document: string) => {
    const root = [parseJson(document)];
    if (root[0] === undefined) return undefined;
    const places: [object, string][] = [[root, '0']];
    for (const [owner, key] of places) {
      const value = owner[key];
      if (typeof value !== 'object' || !value) continue;
      for (const inner of Object.keys(value)) places.push([value, inner]);
    }
    const [owner, key] = pick(places, at >> 4);
    const changed = change(JSON.stringify(owner[key]));
    owner[key] = HOLE;
    return `${JSON.stringify(root[0]).replace(JSON.stringify(HOLE), () => changed)}\n`;
  };
  return inDocument(text) ?? edit(text, LINE, at, (line) => inDocument(line) ?? line);
}

const timesFor = (unit: string) => Math.min(MOST_TIMES, Math.floor(MOST_BYTES / unit.length));

export const flood = (unit: string) => unit.repeat(timesFor(unit));

/** Copies that differ, as `make` writes them. */
export const series = (make: (index: number) => string) =>
  Array.from({ length: timesFor(make(10_000)) }, (_, index) => make(index)).join('');

export const nested = (open: string, inner: string, close: string) =>
  open.repeat(DEPTH) + inner + close.repeat(DEPTH);

const CHANGES = {
  byte: (text, { at, other }) =>
    splice(text, at % text.length, 1, String.fromCharCode(other & 255)),
  integer(text, { at, other }) {
    const bytes = Buffer.from(BigInt64Array.of(BigInt(pick(INTEGERS, other))).buffer);
    const width = pick([2, 4, 8], other >> 8);
    return splice(text, at % text.length, width, bytes.toString('latin1', 0, width));
  },
  cut: (text, { at }) => text.slice(0, at % text.length),
  drop: (text, { at, other }) => splice(text, at % text.length, 1 + (other % 16), ''),
  number: (text, { at, other }) => edit(text, /\d+/g, at, () => pick(NUMBERS, other)),
  insert: (text, { at, word }) => edit(text, TOKEN, at, (token) => word + token),
  /** Before the last byte, which ends a pickle. */
  append: (text, { word }) => splice(text, -1, 0, word),
  replace: (text, { at, word }) => edit(text, TOKEN, at, () => word),
  /** Makes repeated ids, and references that dangle or go round in a circle. */
  borrow: (text, { at, other }) =>
    edit(text, /\w+/g, at, () => pick(text.match(/\w+/g) ?? [], other)),
  line: (text, { at, other }) =>
    edit(text, LINE, at, (line) => pick(text.match(LINE) ?? [], other) + (other & 256 ? line : '')),
  value: (text, { at, other }) => editJson(text, at, () => pick(VALUES, other)),

  run: (text, { at, word }) => edit(text, TOKEN, at, (token) => flood(word || ' ') + token),
  stutter: (text, { at, other }) =>
    edit(text, new RegExp(`(?:${TOKEN.source}){1,${1 + (other % 4)}}`, 'g'), at, flood),
  lines: (text, { at, other }) =>
    edit(text, LINE, at, (line) => series((i) => edit(line, /\w+/g, other, (word) => word + i))),
  items: (text, { at }) =>
    editJson(text, at, (json) =>
      /^\[./.test(json) ? `[${flood(`${json.slice(1, -1)},`)}${json.slice(1)}` : json,
    ),
  nest: (text, { at, other }) =>
    editJson(text, at, (json) => (other & 1 ? nested('[', json, ']') : nested('{"a":', json, '}'))),
} satisfies Record<string, (text: string, choice: Choice) => string>;

type Kind = keyof typeof CHANGES;

/** The small changes that suit each form of file, and those that make it huge. */
const FORMS = {
  binary: [
    ['byte', 'integer', 'integer', 'cut', 'drop', 'insert', 'borrow'],
    ['run', 'stutter'],
  ],
  pickle: [
    ['append', 'append', 'insert', 'replace'],
    ['run', 'stutter'],
  ],
  text: [
    ['byte', 'cut', 'drop', 'number', 'insert', 'replace', 'borrow', 'line'],
    ['run', 'run', 'stutter', 'lines'],
  ],
  json: [
    ['value', 'value', 'value', 'value', 'number', 'borrow', 'replace', 'line'],
    ['run', 'stutter', 'items', 'nest'],
  ],
} satisfies Record<string, [small: Kind[], huge: Kind[]]>;

export type Form = keyof typeof FORMS;

export interface Mutation extends Choice {
  kind: Kind;
  file: number;
}

/** @param own Words that mean something in the format. */
export function mutations(form: Form, own: readonly string[] = []): fc.Arbitrary<Mutation[]> {
  const [small, huge] = FORMS[form].map((kinds) =>
    fc.record({
      kind: fc.constantFrom<Kind>(...kinds),
      file: fc.nat(59),
      at: fc.nat(),
      other: fc.nat(),
      word: fc.oneof(fc.constantFrom(...WORDS), fc.constantFrom(...(own.length ? own : MARKS))),
    }),
  );
  return fc.oneof(
    { weight: 11, arbitrary: fc.array(small, { minLength: 1, maxLength: 4 }) },
    {
      weight: 1,
      arbitrary: fc.tuple(fc.array(small, { maxLength: 1 }), huge).map((all) => all.flat()),
    },
  );
}

export function mutate(sample: Files, changes: readonly Mutation[]): Files {
  const files = { ...sample };
  for (const { kind, file, ...choice } of changes) {
    const name = pick(Object.keys(files), file);
    files[name] = CHANGES[kind](files[name], choice);
  }
  return files;
}
