export const SPECIALS = ['[PAD]', '[UNK]', '[CLS]', '[SEP]', '[MASK]'];

export function addedToken(id: number, content: string, flags = {}) {
  const off = { single_word: false, lstrip: false, rstrip: false, normalized: false };
  return { id, content, special: false, ...off, ...flags };
}

/** A BERT tokenizer.json whose vocabulary is the special tokens, then `pieces`. */
export function tokenizerFile(pieces: string[], normalizer = {}, added: [string, object][] = []) {
  const tokens = [...new Set([...SPECIALS, ...pieces])];
  return JSON.stringify({
    version: '1.0',
    truncation: { direction: 'Right', max_length: 4, strategy: 'LongestFirst', stride: 0 },
    added_tokens: [
      ...SPECIALS.map((content, id) => addedToken(id, content, { special: true })),
      ...added.map(([content, flags], i) => addedToken(tokens.length + i, content, flags)),
    ],
    normalizer: {
      type: 'BertNormalizer',
      clean_text: true,
      handle_chinese_chars: true,
      strip_accents: null,
      lowercase: true,
      ...normalizer,
    },
    pre_tokenizer: { type: 'BertPreTokenizer' },
    post_processor: { type: 'BertProcessing', sep: ['[SEP]', 3], cls: ['[CLS]', 2] },
    decoder: null,
    model: {
      type: 'WordPiece',
      unk_token: '[UNK]',
      continuing_subword_prefix: '##',
      max_input_chars_per_word: 12,
      vocab: Object.fromEntries(tokens.map((token, id) => [token, id])),
    },
  });
}
