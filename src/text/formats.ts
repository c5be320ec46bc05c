/** The parts of tokenizer.json and tokenizer_config.json that WordPiece needs. */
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

export const wordPieceFile = z.object({
  added_tokens: z.array(addedToken.extend({ id: z.int().min(0).max(MAX_ID) })).default([]),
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
    // The entries are checked as they are indexed: a schema would double the time to load.
    vocab: z.custom<Record<string, number>>((value) => value instanceof Object),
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
  added_tokens_decoder: z.record(z.string().regex(/^\d{1,6}$/), addedToken).default({}),
  unk_token: specialToken,
  cls_token: specialToken,
  sep_token: specialToken,
  pad_token: specialToken,
  mask_token: specialToken,
});
