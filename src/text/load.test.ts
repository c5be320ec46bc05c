import { expect, test } from 'vitest';
import { UserError } from '../errors.ts';
import { createTokenizer, type TokenizerFiles } from './load.ts';
import { bytePairFiles } from './testing/byte-pair-files.ts';
import { SPECIALS, tokenizerFile } from './testing/tokenizer-file.ts';

const idsOf = (files: TokenizerFiles, text: string) => [
  ...createTokenizer(files, 'test').encode(text).ids,
];
const vocabularyOf = (pieces: string[], ending = '\n') =>
  [...SPECIALS, ...pieces].join(ending) + ending;

test.each(['\n', '\r\n'])('reads a vocab.txt with the line ending %j', (ending) => {
  const files = { vocabulary: vocabularyOf(['pain', '##ful'], ending) };
  expect(createTokenizer(files, 'test')).toMatchObject({
    opening: [2],
    closing: [3],
    mask: 4,
    size: 7,
  });
  expect(idsOf(files, 'Páinful [MASK] x')).toEqual([5, 6, 4, 1]);
});

test('infers case from the vocabulary unless a setting gives it', () => {
  const vocabulary = vocabularyOf(['pain', 'Pain']);
  expect(idsOf({ vocabulary }, 'Pain')).toEqual([6]);
  expect(idsOf({ vocabulary, config: '{"do_lower_case":true}' }, 'Pain')).toEqual([5]);
});

test('tokenizer_config.json overrules tokenizer.json, and accents follow', () => {
  const tokenizer = tokenizerFile(['e', 'É']);
  expect(idsOf({ tokenizer }, 'É')).toEqual([5]);
  expect(idsOf({ tokenizer, config: '{"do_lower_case":false}' }, 'É')).toEqual([6]);
});

test('takes special and added tokens from tokenizer_config.json', () => {
  const config = JSON.stringify({
    cls_token: { content: '<s>' },
    added_tokens_decoder: { 6: { content: 'covid', normalized: true } },
  });
  const files = { vocabulary: vocabularyOf(['<s>']), config };
  expect(createTokenizer(files, 'test')).toMatchObject({ opening: [5], size: 7 });
  expect(idsOf(files, '<s>COVID')).toEqual([5, 6]);
});

const json = tokenizerFile(['a']);
const { tokenizer: pairs, lists } = bytePairFiles([['a', 'b']]);
test.each<[TokenizerFiles, RegExp]>([
  [{}, /has no tokenizer.json or vocab.txt/],
  [{ tokenizer: json.slice(0, 99) }, /tokenizer.json in test is damaged/],
  [{ tokenizer: json.replace('"a":5', '"a":-1') }, /damaged/],
  [{ tokenizer: json, config: '<html>' }, /tokenizer_config.json in test is damaged/],
  [{ tokenizer: '{"model":{"type":"Unigram"}}' }, /\(Unigram\) is not one that Bedside reads/],
  [{ tokenizer: pairs.replace('ByteLevel', 'Metaspace') }, /BPE with its own rules/],
  [{ tokenizer: pairs.replace('"normalizer":null', '"normalizer":{}') }, /BPE with its own rules/],
  [{ tokenizer: pairs.replace('["a","b"]', '["a","c"]') }, /tokenizer.json in test is damaged/],
  [{ byteVocabulary: lists.byteVocabulary }, /nor vocab.json with merges.txt/],
  [{ ...lists, byteVocabulary: '<html>' }, /vocab.json in test is damaged/],
  [{ ...lists, byteVocabulary: '{"a</w>":0}' }, /BPE over characters/],
  [{ ...lists, merges: 'a b\na' }, /merges.txt in test is damaged/],
  [{ ...lists, merges: '' }, /merges.txt in test is damaged/],
  [{ tokenizer: json.replace('BertPreTokenizer', 'Whitespace') }, /its own rules/],
  [{ vocabulary: 'a', config: '{"tokenizer_class":"BertJapaneseTokenizer"}' }, /Japanese/],
  [{ vocabulary: '<html>' }, /has no \[UNK\] token/],
])('refuses bad files: case %#', (files, message) => {
  expect(() => createTokenizer(files, 'test')).toThrow(message);
  expect(() => createTokenizer(files, 'test')).toThrow(UserError);
});
