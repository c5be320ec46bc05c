/** The parts of tokenizer.json and tokenizer_config.json that the tokenizers need. */
import { z } from 'zod';

/** Well past any real vocabulary, and small enough to allocate. */
export const MAX_ID = 2 ** 22;

const addedToken = z.object({
  content: z.string(),
  normalized: z.boolean().default(false),
  single_word: z.boolean().default(false),
  lstrip: z.boolean().default(false),
  rstrip: z.boolean().default(false),
});

const stage = z.looseObject({ type: z.string().optional() });

/** Enough of any tokenizer.json to tell what kind it is. */
export const anyTokenizerFile = z.looseObject({
  model: stage,
  normalizer: stage.nullish(),
  pre_tokenizer: stage.nullish(),
});

export type AnyTokenizerFile = z.output<typeof anyTokenizerFile>;

const addedTokens = z.array(addedToken.extend({ id: z.int().min(0).max(MAX_ID) })).default([]);

/** The entries are checked as they are indexed: a schema would double the time to load. */
export const vocabularyFile = z.custom<Record<string, number>>((value) => value instanceof Object);

export const wordPieceFile = z.object({
  added_tokens: addedTokens,
  normalizer: z.object({
    clean_text: z.boolean(),
    handle_chinese_chars: z.boolean(),
    strip_accents: z.boolean().nullish(),
    lowercase: z.boolean(),
  }),
  model: z.object({
    unk_token: z.string(),
    continuing_subword_prefix: z.string(),
    max_input_chars_per_word: z.int(),
    vocab: vocabularyFile,
  }),
});

const off = z.literal([false, 0, '']).nullish();

/** BPE as RoBERTa and GPT-2 have it, with none of the format's other options. */
export const bytePairStages = z.object({
  normalizer: z.null().optional(),
  pre_tokenizer: z.object({ type: z.literal('ByteLevel'), use_regex: z.literal(true).optional() }),
  post_processor: stage.refine(({ type }) => type !== 'Sequence').nullish(),
  model: z.object({
    dropout: off,
    continuing_subword_prefix: off,
    end_of_word_suffix: off,
    fuse_unk: off,
    byte_fallback: off,
    ignore_merges: off,
  }),
});

const tokenAndId = z.tuple([z.string(), z.int()]).optional();

export const bytePairFile = z.object({
  added_tokens: addedTokens,
  pre_tokenizer: z.object({ add_prefix_space: z.boolean() }),
  post_processor: z
    .object({
      cls: tokenAndId,
      sep: tokenAndId,
      add_prefix_space: z.boolean().optional(),
      trim_offsets: z.boolean().optional(),
    })
    .nullish(),
  model: z.object({
    unk_token: z.string().nullish(),
    vocab: vocabularyFile,
    merges: z.custom<unknown[]>(Array.isArray),
  }),
});

const specialToken = z
  .union([z.string(), addedToken.transform(({ content }) => content)])
  .nullish();

export const configFile = z.object({
  tokenizer_class: z.string().nullish(),
  do_lower_case: z.boolean().nullish(),
  strip_accents: z.boolean().nullish(),
  tokenize_chinese_chars: z.boolean().nullish(),
  add_prefix_space: z.boolean().nullish(),
  trim_offsets: z.boolean().nullish(),
  added_tokens_decoder: z.record(z.string().regex(/^\d{1,6}$/), addedToken).default({}),
  unk_token: specialToken,
  cls_token: specialToken,
  sep_token: specialToken,
  pad_token: specialToken,
  mask_token: specialToken,
});

export type ConfigFile = z.output<typeof configFile>;
