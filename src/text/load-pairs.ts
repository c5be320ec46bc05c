/** Loads the BPE tokenizers: over bytes, or over characters as in Llama 2. */
import type { z } from 'zod';
import { BytePairs } from './byte-pairs.ts';
import { ALPHABET, BLANK, digitWordEnd, gpt2WordEnd, llama3WordEnd } from './byte-words.ts';
import { byteToken, CharacterPairs } from './character-pairs.ts';
import {
  bytePairStages,
  characterPairStages,
  pairsFile,
  vocabularyFile,
  type AnyTokenizerFile,
  type ConfigFile,
  type PostProcessor,
} from './formats.ts';
import { Additions, byId, damaged, lines, parse, unsupported } from './loading.ts';
import type { PipelineSettings } from './pipeline.ts';
import type { SpecialTokens, Tokenizer } from './tokenizer.ts';

type File = z.output<typeof pairsFile>;

const WORD_ENDS = { Digits: digitWordEnd, Split: llama3WordEnd };
/** Their vocabularies may have <s> and </s>, but not as RoBERTa uses them. */
const DECODER_CLASSES = /GPT|Llama/;

export function pairsFromFile(json: AnyTokenizerFile, config: ConfigFile, name: string): Tokenizer {
  const bytes = bytePairStages.safeParse(json).data;
  const characters = characterPairStages.safeParse(json).data;
  if (!bytes && !characters) throw unsupported(name, 'BPE with its own rules for words');
  const { data: file } = pairsFile.safeParse(json);
  if (!file) throw damaged('tokenizer.json', name);
  const tokens = byId(file.model.vocab, 'tokenizer.json', name);
  const rules = rulesOf(file.model.merges, tokens, 'tokenizer.json', name);
  const settings = { ...commonSettings(tokens, config, name, file), rules };

  if (!bytes) {
    const byteIds = Array.from({ length: 256 }, (_, byte) => file.model.vocab[byteToken(byte)]);
    if (!byteIds.every(Number.isInteger)) throw unsupported(name, 'BPE that lacks some bytes');
    const prefix = characters?.pre_tokenizer?.prepend_scheme ?? 'normalised';
    return new CharacterPairs({ ...settings, byteIds, prefix });
  }
  const words = bytes.pre_tokenizer;
  const isPlain = words.type === 'ByteLevel';
  return new BytePairs({
    ...settings,
    prefixSpace: isPlain && (config.add_prefix_space ?? words.add_prefix_space),
    composes: Boolean(bytes.normalizer),
    wordEnd: isPlain ? gpt2WordEnd : WORD_ENDS[words.pretokenizers[0].type],
    prefersWords: bytes.model.ignore_merges ?? false,
  });
}

/** From the texts of vocab.json and merges.txt. */
export function bytePairsFromLists(
  vocabulary: string,
  merges: string,
  config: ConfigFile,
  name: string,
): BytePairs {
  const tokens = byId(parse(vocabularyFile, vocabulary, 'vocab.json', name), 'vocab.json', name);
  // Other kinds of BPE have files of the same names, but no letter for a space.
  if (!tokens.includes(String.fromCodePoint(ALPHABET[BLANK]))) {
    throw unsupported(name, 'BPE over characters');
  }
  const listed = lines(merges).filter((line) => !line.startsWith('#version'));
  return new BytePairs({
    rules: rulesOf(listed, tokens, 'merges.txt', name),
    ...commonSettings(tokens, config, name),
    prefixSpace: config.add_prefix_space ?? false,
    composes: false,
    wordEnd: gpt2WordEnd,
    prefersWords: false,
  });
}

function commonSettings(
  tokens: string[],
  config: ConfigFile,
  name: string,
  file?: File,
): PipelineSettings & { unknown: number | undefined } {
  const added = new Additions(tokens, file?.added_tokens ?? [], config, name);
  const post = file?.post_processor ?? {};
  const { opening, closing } = enclosure(added, config, post);
  const isEncoder = opening.length > 0 && closing.length > 0;
  if (isEncoder) {
    added.special(config.pad_token ?? '<pad>');
    added.special(config.unk_token ?? '<unk>');
  }
  const first = (contents: string[], lstrip?: boolean): number | undefined =>
    contents.reduce<number | undefined>((id, own) => id ?? added.special(own, lstrip), undefined);
  const masks = config.mask_token ? [config.mask_token] : ['<mask>', '[MASK]'];
  const ends = config.eos_token ? [config.eos_token] : ['<|endoftext|>', '</s>'];
  return {
    tokens,
    opening,
    closing,
    mask: isEncoder ? first(masks, true) : undefined,
    end: closing.at(-1) ?? first(ends),
    unknown: file?.model.unk_token ? added.required(file.model.unk_token) : undefined,
    added: added.all(),
    trimOffsets: config.trim_offsets ?? (file ? (post.trim_offsets ?? false) : isEncoder),
    trimsAfterPrefix: config.add_prefix_space ?? post.add_prefix_space ?? false,
  };
}

/** By the file's template if it has one. Otherwise as RoBERTa does, if its tokens are there. */
function enclosure(
  added: Additions,
  config: ConfigFile,
  { single, cls, sep }: PostProcessor,
): Pick<SpecialTokens, 'opening' | 'closing'> {
  if (single) {
    const text = single.findIndex((item) => !item.SpecialToken);
    const ids = single.flatMap(({ SpecialToken: own }) => (own ? added.required(own.id) : []));
    return { opening: ids.slice(0, text), closing: ids.slice(text) };
  }
  const isDecoder = !cls && DECODER_CLASSES.test(config.tokenizer_class ?? '');
  const first = isDecoder ? undefined : added.special(config.cls_token ?? cls?.[0] ?? '<s>');
  if (first === undefined) return { opening: [], closing: [] };
  return { opening: [first], closing: [added.required(config.sep_token ?? sep?.[0] ?? '</s>')] };
}

/** A merge is two tokens, in a list or with a space between them. */
function rulesOf(merges: unknown[], tokens: string[], file: string, name: string): Int32Array {
  const ids = new Map<unknown, number>();
  tokens.forEach((token, id) => ids.set(token, id));
  function idOf(token: unknown): number {
    const id = ids.get(token);
    if (id === undefined) throw damaged(file, name);
    return id;
  }
  const rules = new Int32Array(3 * merges.length);
  merges.forEach((merge, rank) => {
    const pair = typeof merge === 'string' ? merge.split(' ') : merge;
    if (!Array.isArray(pair) || pair.length !== 2) throw damaged(file, name);
    rules[3 * rank] = idOf(pair[0]);
    rules[3 * rank + 1] = idOf(pair[1]);
    rules[3 * rank + 2] = idOf(pair[0] + pair[1]);
  });
  return rules;
}
