import { expect, test } from 'vitest';
import { labelled, openAll } from './testing/open-all.ts';

const TOKENS = ['😀', 'chest', 'wall', 'pain', 'fever', 'aspirin', '#'];
const SPANS = ['chest wall pain/Sign', 'fever/Sign', 'aspirin/Drug'];
const IOB2 = 'O B-Sign I-Sign I-Sign B-Sign B-Drug O';

const file = (tags, line = (token, tag, _) => `${token}\t${tag}`) =>
  tags
    .split(' ')
    .map((tag, i) => `${line(TOKENS[i], tag, i)}\n`)
    .join('');

async function spansOf(content) {
  const { format, documents, skipped } = await openAll({ 'a.txt': content });
  expect({ format, skipped }).toEqual({ format: 'conll', skipped: [] });
  return documents.map(labelled);
}

test.each([
  ['IOB2', IOB2],
  ['IOB1', 'O I-Sign I-Sign I-Sign B-Sign I-Drug O'],
  ['BIOES', 'O B-Sign I-Sign E-Sign S-Sign S-Drug O'],
  ['BILOU', 'O B-Sign I-Sign L-Sign U-Sign U-Drug O'],
  ['lower case', 'o b-Sign i-Sign i-Sign b-Sign b-Drug o'],
])('reads %s', async (_, tags) => {
  expect(await spansOf(file(tags))).toEqual([SPANS]);
});

test.each(['O I-Sign I-Sign O O I-Drug O', 'O Sign Sign O O Drug O'])(
  'reads IO: %s',
  async (tags) => {
    expect(await spansOf(file(tags))).toEqual([['chest wall/Sign', 'aspirin/Drug']]);
  },
);

test.each([
  ['spaces', (token, tag) => `${token}   ${tag} `],
  ['CRLF', (token, tag) => `${token}\t${tag}\r`],
  ['chunk tags first', (token, tag) => `${token} NN B-NP ${tag}`],
  ['a column after', (token, tag) => `${token}\t${tag}\t0.9`],
  ['numbered tokens', (token, tag, i) => `${i + 1}\t${token}\t${tag}`],
])('reads columns with %s', async (_, line) => {
  expect(await spansOf(`# id = 7\n${file(IOB2, line)}`)).toEqual([SPANS]);
});

test('documents end at -DOCSTART- if there is one, and spans at each sentence', async () => {
  const sentences = 'a X I-Sign\n\nb X I-Sign\n. X O\n\n';
  expect(await spansOf(sentences)).toEqual([['a/Sign'], ['b/Sign']]);
  const { documents } = await openAll({ a: `-DOCSTART- -X- -X- O\n\n${sentences}`.repeat(2) });
  expect(documents.map(({ id, text }) => [id, text])).toEqual([
    ['1', 'a\nb .'],
    ['2', 'a\nb .'],
  ]);
  expect(labelled(documents[1])).toEqual(['a/Sign', 'b/Sign']);
});

test('reports a header and a white-space token, and refuses a cut-off line', async () => {
  const { documents, skipped } = await openAll({
    a: `word\ttag\n${file(IOB2)} \tO\n${file(IOB2)}`,
  });
  expect(labelled(documents[0])).toEqual([...SPANS, ...SPANS]);
  expect(skipped.map((each) => each.split(':')[0])).toEqual(['a, line 1', 'a, line 9']);
  await expect(openAll({ a: `${file(IOB2)}Smi` })).rejects.toThrow(/^Line 8 of a is not a token/);
});
