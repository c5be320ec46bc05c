/** Builds a tokenizer from a checkpoint's files, settling their disagreements as Transformers does. */
import type { z } from 'zod';
import { UserError } from '../errors.ts';
import type { AddedToken } from './added-tokens.ts';
import { anyTokenizerFile, configFile, MAX_ID, wordPieceFile } from './formats.ts';
import type { Tokenizer } from './tokenizer.ts';
import { WordPiece } from './word-piece.ts';

/** The texts of tokenizer.json, tokenizer_config.json and vocab.txt. */
export interface TokenizerFiles {
  tokenizer?: string;
  config?: string;
  vocabulary?: string;
}

/** Classes that have a vocab.txt, but split words by other rules than BERT's. */
const OTHER_CLASSES = /Japanese|Bertweet|Phobert|RoFormer|Esm/;

export function createTokenizer(files: TokenizerFiles, name: string): Tokenizer {
  const config = parse(configFile, files.config ?? '{}', 'tokenizer_config.json', name);
  const file = files.tokenizer === undefined ? undefined : readWordPiece(files.tokenizer, name);
  if (!file && files.vocabulary === undefined) {
    throw new UserError(`${name} has no tokenizer.json or vocab.txt; add one of them to it.`);
  }
  if (config.tokenizer_class && OTHER_CLASSES.test(config.tokenizer_class)) {
    throw unsupported(name, config.tokenizer_class);
  }
  const tokens = file ? byId(file.model.vocab, name) : lines(files.vocabulary ?? '');

  const added = new Map<string, AddedToken>();
  for (const token of file?.added_tokens ?? []) added.set(token.content, token);
  for (const [id, token] of Object.entries(config.added_tokens_decoder)) {
    added.set(token.content, { ...token, id: Number(id) });
  }
  const special = (content: string): number | undefined => {
    const id = added.get(content)?.id ?? tokens.lastIndexOf(content);
    if (id < 0) return undefined;
    if (!added.has(content)) {
      const flags = { normalized: false, single_word: false, lstrip: false, rstrip: false };
      added.set(content, { id, content, ...flags });
    }
    return id;
  };
  const required = (content: string): number => {
    const id = special(content);
    if (id !== undefined) return id;
    throw new UserError(
      `The vocabulary of ${name} has no ${content} token; fetch the model again.`,
    );
  };
  special(config.pad_token ?? '[PAD]');
  special(config.mask_token ?? '[MASK]');

  const lowerCase = config.do_lower_case ?? file?.normalizer.lowercase ?? !isCased(tokens);
  return new WordPiece({
    tokens,
    unknown: required(file?.model.unk_token ?? config.unk_token ?? '[UNK]'),
    first: required(config.cls_token ?? '[CLS]'),
    last: required(config.sep_token ?? '[SEP]'),
    added: [...added.values()],
    prefix: file?.model.continuing_subword_prefix ?? '##',
    longestWord: file?.model.max_input_chars_per_word ?? 100,
    cleanText: file?.normalizer.clean_text ?? true,
    padChinese: config.tokenize_chinese_chars ?? file?.normalizer.handle_chinese_chars ?? true,
    stripAccents: config.strip_accents ?? file?.normalizer.strip_accents ?? lowerCase,
    lowerCase,
  });
}

function readWordPiece(text: string, name: string): z.output<typeof wordPieceFile> {
  const file = parse(anyTokenizerFile, text, 'tokenizer.json', name);
  // Older files leave out the model's type.
  const kind =
    file.model.type ?? ('max_input_chars_per_word' in file.model ? 'WordPiece' : 'other');
  if (kind !== 'WordPiece') throw unsupported(name, kind);
  if (
    file.normalizer?.type !== 'BertNormalizer' ||
    file.pre_tokenizer?.type !== 'BertPreTokenizer'
  ) {
    throw unsupported(name, 'WordPiece with its own rules for words');
  }
  const { data } = wordPieceFile.safeParse(file);
  if (!data) throw damaged('tokenizer.json', name);
  return data;
}

function parse<T>(schema: z.ZodType<T>, text: string, file: string, name: string): T {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    throw damaged(file, name);
  }
}

function byId(vocabulary: Record<string, number>, name: string): string[] {
  const keys = Object.keys(vocabulary);
  const tokens = new Array<string>(keys.length);
  for (const token of keys) {
    const id = vocabulary[token];
    if (id !== id >>> 0 || id > MAX_ID) throw damaged('tokenizer.json', name);
    tokens[id] = token;
  }
  return tokens;
}

function lines(text: string): string[] {
  return text.replace(/\r?\n$/, '').split(/\r?\n/);
}

/** An uncased vocabulary has capitals only in a few tokens such as [CLS]. */
function isCased(tokens: readonly string[]): boolean {
  const capitals = tokens.filter((token) => /^(##)?\p{Lu}/u.test(token));
  return capitals.length > 0.01 * tokens.length;
}

function damaged(file: string, name: string): UserError {
  return new UserError(`${file} in ${name} is damaged or cut off; fetch the model again.`);
}

function unsupported(name: string, kind: string): UserError {
  return new UserError(
    `The tokenizer of ${name} (${kind}) is not BERT's WordPiece; choose a BERT or DistilBERT model.`,
  );
}
