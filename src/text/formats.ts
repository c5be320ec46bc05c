/** The parts of tokenizer.json and tokenizer_config.json that the tokenizers need. */
import { z } from 'zod';
import { LLAMA_3_PATTERN } from './byte-words.ts';
import { SPACE_MARK } from './character-pairs.ts';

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

const tokenAndId = z.tuple([z.string(), z.int()]).optional();

const processor = z.object({
  cls: tokenAndId,
  sep: tokenAndId,
  add_prefix_space: z.boolean().optional(),
  trim_offsets: z.boolean().optional(),
  /** A template, in which the one item that is no special token stands for the text. */
  single: z.array(z.object({ SpecialToken: z.object({ id: z.string() }).optional() })).optional(),
});

/** What follows the model, with the settings of a sequence of steps gathered into one. */
const postProcessor = processor
  .extend({ processors: z.array(processor).default([]) })
  .nullish()
  .transform((post): z.output<typeof processor> =>
    Object.assign({}, post, ...(post?.processors ?? [])),
  );

export type PostProcessor = z.output<typeof postProcessor>;

export const wordPieceFile = z.object({
  added_tokens: addedTokens,
  normalizer: z.object({
    clean_text: z.boolean(),
    handle_chinese_chars: z.boolean(),
    strip_accents: z.boolean().nullish(),
    lowercase: z.boolean(),
  }),
  post_processor: postProcessor,
  model: z.object({
    unk_token: z.string(),
    continuing_subword_prefix: z.string(),
    max_input_chars_per_word: z.int(),
    vocab: vocabularyFile,
  }),
});

const off = z.literal([false, 0, '']).nullish();

const plainModel = z.object({
  dropout: off,
  continuing_subword_prefix: off,
  end_of_word_suffix: off,
});
const typed = <Type extends string>(type: Type): z.ZodObject<{ type: z.ZodLiteral<Type> }> =>
  z.object({ type: z.literal(type) });

const byteLevel = typed('ByteLevel').extend({
  add_prefix_space: z.boolean(),
  use_regex: z.literal(true).optional(),
});
const laterByteLevel = byteLevel.extend({ add_prefix_space: z.literal(false) });
const digits = typed('Digits').extend({ individual_digits: z.literal(true) });
const llama3Split = typed('Split').extend({
  pattern: z.object({ Regex: z.literal(LLAMA_3_PATTERN) }),
  behavior: z.literal('Isolated'),
  invert: off,
});

/** The forms of byte-level BPE that Bedside reproduces. */
export const bytePairStages = z.object({
  normalizer: typed('NFC').nullish(),
  pre_tokenizer: z.union([
    byteLevel,
    typed('Sequence').extend({
      pretokenizers: z.union([
        z.tuple([digits, laterByteLevel]),
        z.tuple([llama3Split, laterByteLevel.extend({ use_regex: z.literal(false) })]),
      ]),
    }),
  ]),
  model: plainModel.extend({
    fuse_unk: off,
    byte_fallback: off,
    ignore_merges: z.boolean().optional(),
  }),
});

const spaceMark = z.literal(SPACE_MARK);
const markedModel = plainModel.extend({ byte_fallback: z.literal(true), ignore_merges: off });

/** Llama 2's BPE over characters, as Transformers writes it now and as it used to. */
export const characterPairStages = z.union([
  z.object({
    normalizer: z.null().optional(),
    pre_tokenizer: typed('Metaspace').extend({
      replacement: spaceMark,
      prepend_scheme: z.enum(['first', 'always', 'never']),
      split: z.literal(false),
    }),
    model: markedModel,
  }),
  z.object({
    normalizer: z.object({
      normalizers: z.tuple([
        typed('Prepend').extend({ prepend: spaceMark }),
        typed('Replace').extend({
          pattern: z.object({ String: z.literal(' ') }),
          content: spaceMark,
        }),
      ]),
    }),
    pre_tokenizer: z.null().optional(),
    model: markedModel,
  }),
]);

export const pairsFile = z.object({
  added_tokens: addedTokens,
  post_processor: postProcessor,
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
  eos_token: specialToken,
});

export type ConfigFile = z.output<typeof configFile>;
