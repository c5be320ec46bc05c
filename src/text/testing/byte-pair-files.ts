import { Random } from '../../random.ts';
import { ALPHABET } from '../byte-words.ts';
import { addedToken } from './tokenizer-file.ts';

const inBytes = (text: string) =>
  Array.from(new TextEncoder().encode(text), (byte) => String.fromCodePoint(ALPHABET[byte]));

/** Merges that build each of `words` by a random route, so that they overlap and compete. */
export function mergesFor(words: string[], spell = inBytes) {
  const random = new Random(1);
  const merges = words.flatMap((word) => {
    const pieces = spell(word);
    return Array.from({ length: pieces.length - 1 }, () => {
      const at = random.below(pieces.length - 1);
      return pieces.splice(at, 2, pieces[at] + pieces[at + 1]);
    });
  });
  return random.shuffled(merges);
}

interface Flavour {
  specials: [string, object][];
  post_processor: object | null;
  prefixSpace?: boolean;
}

export const ROBERTA = {
  specials: [
    ['<s>', {}],
    ['<pad>', {}],
    ['</s>', {}],
    ['<unk>', {}],
    ['<mask>', { lstrip: true }],
  ],
  post_processor: {
    type: 'RobertaProcessing',
    sep: ['</s>', 2],
    cls: ['<s>', 0],
    trim_offsets: true,
    add_prefix_space: false,
  },
} satisfies Flavour;

export const GPT2 = {
  specials: [['<|endoftext|>', {}]],
  post_processor: { type: 'ByteLevel', add_prefix_space: true, trim_offsets: false },
} satisfies Flavour;

/** One tokenizer, as tokenizer.json and as vocab.json with merges.txt. The lists lack `added`. */
export function bytePairFiles(
  merges: string[][],
  { specials, post_processor, prefixSpace = false }: Flavour = ROBERTA,
  added: [string, object][] = [],
) {
  const tokens = new Set([
    ...specials.map(([content]) => content),
    ...String.fromCodePoint(...ALPHABET),
    ...merges.map((pair) => pair.join('')),
  ]);
  const vocab = Object.fromEntries([...tokens].map((token, id) => [token, id]));
  const tokenizer = JSON.stringify({
    version: '1.0',
    added_tokens: [
      ...specials.map(([content, flags], id) => addedToken(id, content, flags)),
      ...added.map(([content, flags], i) => addedToken(tokens.size + i, content, flags)),
    ],
    normalizer: null,
    pre_tokenizer: { type: 'ByteLevel', add_prefix_space: prefixSpace, trim_offsets: true },
    post_processor,
    model: { type: 'BPE', vocab, merges },
  });
  const lines = ['#version: 0.2', ...merges.map((pair) => pair.join(' ')), ''];
  return { tokenizer, lists: { byteVocabulary: JSON.stringify(vocab), merges: lines.join('\n') } };
}
