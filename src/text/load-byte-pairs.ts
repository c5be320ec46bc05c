import type { z } from 'zod';
import { ALPHABET, BLANK } from './byte-words.ts';
import { BytePairs } from './byte-pairs.ts';
import {
  bytePairFile,
  bytePairStages,
  vocabularyFile,
  type AnyTokenizerFile,
  type ConfigFile,
} from './formats.ts';
import { Additions, byId, damaged, lines, parse, unsupported } from './loading.ts';

type File = z.output<typeof bytePairFile>;

const GPT2_END = '<|endoftext|>';

export function bytePairsFromFile(
  json: AnyTokenizerFile,
  config: ConfigFile,
  name: string,
): BytePairs {
  if (!bytePairStages.safeParse(json).success) {
    throw unsupported(name, 'BPE with its own rules for words');
  }
  const { data: file } = bytePairFile.safeParse(json);
  if (!file) throw damaged('tokenizer.json', name);
  const tokens = byId(file.model.vocab, 'tokenizer.json', name);
  const rules = rulesOf(file.model.merges, tokens, 'tokenizer.json', name);
  return assemble(tokens, rules, config, name, file);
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
  return assemble(tokens, rulesOf(listed, tokens, 'merges.txt', name), config, name);
}

function assemble(
  tokens: string[],
  rules: Int32Array,
  config: ConfigFile,
  name: string,
  file?: File,
): BytePairs {
  const added = new Additions(tokens, file?.added_tokens ?? [], config, name);
  const post = file?.post_processor;
  const opening = added.special(config.cls_token ?? post?.cls?.[0] ?? '<s>');
  // GPT-2 has only the one special token, and puts it around nothing.
  const encloses = opening !== undefined;
  if (encloses) {
    added.special(config.pad_token ?? '<pad>');
    added.special(config.unk_token ?? '<unk>');
    added.special(config.mask_token ?? '<mask>', true);
  }
  const last = added.required(encloses ? (config.sep_token ?? post?.sep?.[0] ?? '</s>') : GPT2_END);
  const unknown = file?.model.unk_token ? added.required(file.model.unk_token) : undefined;
  return new BytePairs({
    tokens,
    rules,
    unknown,
    first: opening ?? last,
    last,
    encloses,
    added: added.all(),
    prefixSpace: config.add_prefix_space ?? file?.pre_tokenizer.add_prefix_space ?? false,
    trimOffsets: config.trim_offsets ?? (file ? (post?.trim_offsets ?? false) : encloses),
    trimsAfterPrefix: config.add_prefix_space ?? post?.add_prefix_space ?? false,
  });
}

/** A merge is two tokens, in a list or with a space between them. */
function rulesOf(merges: unknown[], tokens: string[], file: string, name: string): Int32Array {
  const ids = new Map<unknown, number>();
  tokens.forEach((token, id) => ids.set(token, id));
  const rules = new Int32Array(3 * merges.length);
  merges.forEach((merge, rank) => {
    const pair = typeof merge === 'string' ? merge.split(' ') : merge;
    if (!Array.isArray(pair) || pair.length !== 2) throw damaged(file, name);
    [pair[0], pair[1], pair[0] + pair[1]].forEach((token, i) => {
      const id = ids.get(token);
      if (id === undefined) throw damaged(file, name);
      rules[3 * rank + i] = id;
    });
  });
  return rules;
}
