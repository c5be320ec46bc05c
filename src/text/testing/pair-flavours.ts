/** The tokenizer.json of ModernBERT and the Llama families, over small vocabularies. */
import { LLAMA_3_PATTERN } from '../byte-words.ts';
import { byteToken } from '../character-pairs.ts';
import { bytePairFiles, mergesFor } from './byte-pair-files.ts';
import { addedToken } from './tokenizer-file.ts';

const byteLevel = { type: 'ByteLevel', add_prefix_space: false, trim_offsets: true };

/** `null` stands for the text. */
function template(specials: string[], single: (string | null)[]) {
  const items = single.map((id) =>
    id === null ? { Sequence: { id: 'A', type_id: 0 } } : { SpecialToken: { id, type_id: 0 } },
  );
  const entries = specials.map((id, i) => [id, { id, ids: [i], tokens: [id] }]);
  const special_tokens = Object.fromEntries(entries);
  return { type: 'TemplateProcessing', single: items, pair: items, special_tokens };
}

function overBytes(
  words: string[],
  specials: string[],
  added: [string, object][],
  stages: object,
  model = {},
) {
  const flavour = {
    specials: specials.map((content): [string, object] => [
      content,
      { lstrip: content === '[MASK]' },
    ]),
    post_processor: null,
  };
  const file = JSON.parse(bytePairFiles(mergesFor(words), flavour, added).tokenizer);
  return JSON.stringify({
    ...file,
    decoder: byteLevel,
    ...stages,
    model: { ...file.model, ...model },
  });
}

export function modernBert(words: string[]) {
  const specials = ['[CLS]', '[SEP]', '[MASK]'];
  const spaces = ['  ', '   '].map((content): [string, object] => [content, { normalized: true }]);
  return overBytes(words, specials, [...spaces, ['e\u0301x', { normalized: true }]], {
    normalizer: { type: 'NFC' },
    post_processor: template(specials, ['[CLS]', null, '[SEP]']),
  });
}

export function smolLm(words: string[]) {
  const pretokenizers = [{ type: 'Digits', individual_digits: true }, byteLevel];
  return overBytes(words, ['<|endoftext|>'], [], {
    pre_tokenizer: { type: 'Sequence', pretokenizers },
  });
}

export function llama3(words: string[]) {
  const pattern = { Regex: LLAMA_3_PATTERN };
  const pretokenizers = [
    { type: 'Split', pattern, behavior: 'Isolated', invert: false },
    { ...byteLevel, use_regex: false },
  ];
  const processors = [
    { ...byteLevel, add_prefix_space: true, trim_offsets: false },
    template(['<s>'], ['<s>', null]),
  ];
  const stages = {
    pre_tokenizer: { type: 'Sequence', pretokenizers },
    post_processor: { type: 'Sequence', processors },
  };
  return overBytes(words, ['<s>', '</s>'], [], stages, { ignore_merges: true });
}

/** @param prepend_scheme Without it, the file is of the older form. */
export function llama2(words: string[], prepend_scheme?: string) {
  const specials = ['<s>', '</s>', '<unk>'];
  const spell = (word: string) => [...word.replaceAll(' ', '▁')];
  const merges = mergesFor(words, spell);
  const bytes = Array.from({ length: 256 }, (_, byte) => byteToken(byte));
  const tokens = new Set([
    ...specials,
    ...bytes,
    ...words.flatMap(spell),
    ...merges.map((pair) => pair.join('')),
  ]);
  const replace = (String: string, content: string) => ({
    type: 'Replace',
    pattern: { String },
    content,
  });
  const normalizers = [{ type: 'Prepend', prepend: '▁' }, replace(' ', '▁')];
  const strip = { type: 'Strip', content: ' ', start: Number(prepend_scheme !== 'never'), stop: 0 };
  return JSON.stringify({
    version: '1.0',
    added_tokens: specials.map((content, id) => addedToken(id, content, { normalized: id === 1 })),
    normalizer: prepend_scheme ? null : { type: 'Sequence', normalizers },
    pre_tokenizer: prepend_scheme
      ? { type: 'Metaspace', replacement: '▁', prepend_scheme, split: false }
      : null,
    post_processor: template(specials, ['<s>', null]),
    decoder: {
      type: 'Sequence',
      decoders: [replace('▁', ' '), { type: 'ByteFallback' }, { type: 'Fuse' }, strip],
    },
    model: {
      type: 'BPE',
      unk_token: '<unk>',
      fuse_unk: true,
      byte_fallback: true,
      vocab: Object.fromEntries([...tokens].map((token, id) => [token, id])),
      merges,
    },
  });
}
