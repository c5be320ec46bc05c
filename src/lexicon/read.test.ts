import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { collect, fileOf } from '../data/testing/read-all.ts';
import { writeTable } from '../data/write.ts';
import { Lexicon } from './lexicon.ts';
import { readLexicons, type LexiconOptions } from './read.ts';
import { snapshotOf } from './snapshot.ts';
import { starterConcepts } from './starter.ts';

async function read(files: Record<string, string | Uint8Array>, options: LexiconOptions = {}) {
  const warnings: string[] = [];
  const all = Object.entries(files).map(([name, content]) => fileOf(content, name));
  const concepts = await collect(readLexicons(all, { ...options, warn: (w) => warnings.push(w) }));
  const lines = concepts.map(({ code, label, terms }) => `${code} ${label} ${terms.join('|')}`);
  return { concepts, lines, warnings };
}

const OBO = `format-version: 1.2
default-namespace: disease_ontology

[Term]
id: X:1 ! first
name: zed fever {source="a"} ! a comment
synonym: "Zed's \\"hot\\" fever, NOS (disorder)" EXACT [A:1]
synonym: "mild zed" NARROW []
synonym: "fever" BROAD []
synonym: "zed rash" RELATED []
exact_synonym: "zedosis" []
synonym: "water" EXACT []
synonym: unquoted

[Term]
id: X:2
name: obsolete zed
is_obsolete: true

[Typedef]
id: part_of
name: part of
`;

test.each(['\n', '\r\n', '\r'])('OBO with lines ending in %j', async (end) => {
  const { lines, warnings } = await read({ 'x.txt': OBO.replaceAll('\n', end) });
  expect(lines).toEqual([`X:1 problem zed fever|Zed's "hot" fever|mild zed|zedosis`]);
  expect(warnings).toEqual([
    'Left out 1 everyday word of x.txt: "water".',
    'Skipped 1 item (x.txt, line 13: the synonym is not within quotation marks).',
  ]);
});

test.each([
  [
    'a.csv',
    'Drug ID,Common name,Synonyms\n007,zedol,"zed, oral | zedex"',
    '007 treatment zedol|zed, oral|zedex',
  ],
  ['a.csv', 'My list\n\nCode;Term;Type\n1;zedol;Drug\n1;zedex;drug', '1 treatment zedol|zedex'],
  ['a.tsv', 'cui\tstr\ttui\nC1\tzedosis\tT047', 'C1 problem zedosis'],
  [
    'a.csv',
    'term,label,aliases\nzed bone,Anatomy,"zb1, os zed"',
    'zed bone Anatomy zed bone|zb1|os zed',
  ],
  ['a.csv', 'id,name,category,obsolete\n1,old,Tests,true\n2,zed level,Tests,', '2 test zed level'],
  [
    'a.jsonl',
    '{"id":"1","name":"zedol","type":"T121","synonyms":["zedex"]}',
    '1 treatment zedol|zedex',
  ],
  ['symptoms.txt', '# ours\nzed ache | zed pain\n', 'zed ache problem zed ache|zed pain'],
  ['a.csv', 'Medication\nwater\n', 'water treatment water'],
])('%s: %j', async (name, content, line) => {
  expect((await read({ [name]: content })).lines).toEqual([line]);
});

test('a workbook is a table, and a file that names no category says so', async () => {
  const parts = await collect(writeTable([{ code: '01', term: 'zedol' }], 'xlsx'));
  const bytes = new Uint8Array(await new Blob(parts as BlobPart[]).arrayBuffer());
  const { lines, warnings } = await read({ 'a.xlsx': bytes });
  expect(lines).toEqual(['01 concept zedol']);
  expect(warnings).toEqual([expect.stringContaining('does not say what its terms are')]);
});

const atom = (cui: string, term: string, { lat = 'ENG', ts = 'S', suppress = 'N' } = {}): string =>
  `${cui}|${lat}|${ts}|L1|PF|S1|Y|A1||||SRC|PT|1|${term}|0|${suppress}||\n`;
const UMLS = {
  b: 'C0000001|T047|B2|Disease or Syndrome|AT1||\nC0000002|T023|A1|Body Part|AT2||\n',
  a: [
    atom('C0000001', 'zed "fever'),
    atom('C0000001', 'Zedosis', { ts: 'P' }),
    atom('C0000001', 'zédose', { lat: 'FRE' }),
    atom('C0000001', 'old zed', { suppress: 'O' }),
    atom('C0000002', 'zed bone'),
  ].join(''),
};

test('UMLS gives English terms of mapped types, and the map can be changed', async () => {
  expect(await read(UMLS)).toMatchObject({
    lines: ['C0000001 problem Zedosis|zed "fever'],
    warnings: ['Left out 1 UMLS concept whose semantic type has no category.'],
  });
  const { lines } = await read(UMLS, { semanticTypes: '[anatomy]\nbody part' });
  expect(lines).toEqual(['C0000002 anatomy zed bone']);
  await expect(read(UMLS, { semanticTypes: '[a]\nT047\n[b]\nT047 Disease' })).rejects.toThrow(
    /Line 4 .* also under \[a\]/,
  );
});

test.each([
  [{ a: UMLS.a }, /give MRSTY.RRF together with it/],
  [{ ...UMLS, a: UMLS.a.slice(0, -20) }, /Line 5 of a has too few fields/],
  [{ 'a.csv': ' \n' }, /a.csv is empty/],
  [{ 'a.csv': 'code,term\n' }, /a.csv has no terms/],
  [{ 'a.csv': 'id,weight\n1,2\n2,3' }, /no column of terms among "id" and "weight"/],
  [{ 'a.csv': 'zedol,1\nzedex,2' }, /add one, with "term" over the terms/],
  [{ 'a.csv': `id,text\n1,${'A long note. '.repeat(40)}` }, /seems to hold notes/],
  [{ 'a.owl': '<?xml version="1.0"?>' }, /download the lexicon as OBO or CSV/],
])('bad lexicon %# is refused', async (files, message) => {
  await expect(read(files)).rejects.toThrow(message);
});

test('any terms survive being written as OBO and as CSV', async () => {
  const unit = fc.constantFrom(...'aZé🙂 "\\!{}[]=:,;');
  const term = fc.string({ unit, maxLength: 8 }).map((text) => `zz${text.replace(/ +/g, ' ')}z`);
  const entries = fc.array(fc.uniqueArray(term, { minLength: 2, maxLength: 3 }), { minLength: 1 });
  const escape = (text: string): string => text.replace(/[\\"!{}]/g, '\\$&');
  const check = async (all: string[][]): Promise<void> => {
    const stanzas = all.map(([name, ...others], i) =>
      [
        `[Term]\nid: X:${i}\nname: ${escape(name)} ! note`,
        ...others.map((other) => `synonym: "${escape(other)}" EXACT []`),
      ].join('\n'),
    );
    const rows = all.map(([name, ...others], i) => [`X:${i}`, name, `${others.join('|')}|`]);
    const csv = Papa.unparse([['code', 'term', 'synonyms'], ...rows]);
    const { concepts } = await read({ 'a.obo': stanzas.join('\n\n'), 'a.csv': csv });
    expect(concepts.map(({ terms }) => terms)).toEqual([...all, ...all]);
  };
  await fc.assert(fc.asyncProperty(entries, check), { seed: 1, numRuns: 25 });
});

test('every term of the starter lexicon leads to its own concept, under a code of its own', async () => {
  const concepts = await starterConcepts();
  const lexicon = new Lexicon(concepts);
  expect(new Set(concepts.map(({ code }) => code)).size).toBe(concepts.length);
  const astray = concepts.flatMap(({ code, terms }) =>
    terms.filter((term) => lexicon.lookup(term)?.code !== code),
  );
  // These need the words around them.
  expect(astray).toEqual(['discharge', 'cold', 'fit']);
});

test('a snapshot gives back just the concepts that it was made of', async () => {
  const concepts = [
    ...(await starterConcepts()),
    { code: '=1', name: 'Water', label: 'Problems', terms: ['a|b, NOS', 'NA', 'é\n😀'] },
  ];
  const file = snapshotOf(concepts);
  expect(await collect(readLexicons([file]))).toEqual(concepts);
  const cut = { ...file, blob: file.blob.slice(0, 40) };
  await expect(collect(readLexicons([cut]))).rejects.toThrow('Line 2 of lexicon.jsonl is damaged');
});
