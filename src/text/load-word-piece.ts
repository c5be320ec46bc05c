import type { z } from 'zod';
import { wordPieceFile, type AnyTokenizerFile, type ConfigFile } from './formats.ts';
import { Additions, byId, damaged, lines, unsupported } from './loading.ts';
import { WordPiece } from './word-piece.ts';

const BERT_TOKENS = { cls: '[CLS]', sep: '[SEP]', pad: '[PAD]', mask: '[MASK]' };
const MPNET_TOKENS = { cls: '<s>', sep: '</s>', pad: '<pad>', mask: '<mask>' };

/** @param source tokenizer.json, or the text of vocab.txt. */
export function loadWordPiece(
  source: AnyTokenizerFile | string,
  config: ConfigFile,
  name: string,
): WordPiece {
  const file = typeof source === 'string' ? undefined : checked(source, name);
  const tokens = file ? byId(file.model.vocab, 'tokenizer.json', name) : lines(String(source));
  const added = new Additions(tokens, file?.added_tokens ?? [], config, name);
  const post = file?.post_processor;
  const usual = config.tokenizer_class?.startsWith('MPNet') ? MPNET_TOKENS : BERT_TOKENS;
  added.special(config.pad_token ?? usual.pad);

  const lowerCase = config.do_lower_case ?? file?.normalizer.lowercase ?? !isCased(tokens);
  const unknown = added.required(file?.model.unk_token ?? config.unk_token ?? '[UNK]');
  const end = added.required(config.sep_token ?? post?.sep?.[0] ?? usual.sep);
  return new WordPiece({
    tokens,
    unknown,
    opening: [added.required(config.cls_token ?? post?.cls?.[0] ?? usual.cls)],
    closing: [end],
    end,
    mask: added.special(config.mask_token ?? usual.mask),
    added: added.all(),
    trimOffsets: post?.trim_offsets ?? false,
    trimsAfterPrefix: post?.add_prefix_space ?? false,
    prefix: file?.model.continuing_subword_prefix ?? '##',
    longestWord: file?.model.max_input_chars_per_word ?? 100,
    cleanText: file?.normalizer.clean_text ?? true,
    padChinese: config.tokenize_chinese_chars ?? file?.normalizer.handle_chinese_chars ?? true,
    stripAccents: config.strip_accents ?? file?.normalizer.strip_accents ?? lowerCase,
    lowerCase,
  });
}

function checked(file: AnyTokenizerFile, name: string): z.output<typeof wordPieceFile> {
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

/** An uncased vocabulary has capitals only in a few tokens such as [CLS]. */
function isCased(tokens: readonly string[]): boolean {
  const capitals = tokens.filter((token) => /^(##)?\p{Lu}/u.test(token));
  return capitals.length > 0.01 * tokens.length;
}
