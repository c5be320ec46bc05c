/** A checkpoint of MiniLM-L6's shape with seeded random weights, for machines without the Hub. */
import { writeSafetensors, type StoredTensors } from '../../src/model/safetensors.ts';
import { CONFIG_FILE, WEIGHTS_FILE, type CheckpointSource } from '../../src/model/source.ts';
import { Random } from '../../src/random.ts';

export const SHAPE = {
  width: 384,
  layers: 6,
  heads: 12,
  inner: 1536,
  words: 30522,
  positions: 512,
};
export const EPSILON = 1e-12;
export const RANDOM_MODEL = 'random-minilm';

const SPECIALS = ['[PAD]', '[UNK]', '[CLS]', '[SEP]', '[MASK]'];
export const [FIRST, LAST] = ['[CLS]', '[SEP]'].map((token) => SPECIALS.indexOf(token));

export function randomIds(random: Random, length: number): number[] {
  return Array.from(
    { length },
    () => SPECIALS.length + random.below(SHAPE.words - SPECIALS.length),
  );
}

/** Each word is one token. */
export function wordOf(id: number): string {
  return SPECIALS[id] ?? `w${id}`;
}

export function randomWeights(): StoredTensors {
  const { width, inner, layers, words, positions } = SHAPE;
  const random = new Random(0);
  const tensors: StoredTensors = {};
  const add = (key: string, shape: number[], centre = 0): void => {
    const values = new Float32Array(shape.reduce((size, side) => size * side));
    tensors[key] = { shape, values: values.map(() => centre + 0.1 * (random.uniform() - 0.5)) };
  };
  const dense = (name: string, outputs: number, inputs: number): void => {
    add(`${name}.weight`, [outputs, inputs]);
    add(`${name}.bias`, [outputs]);
  };
  const norm = (name: string): void => {
    add(`${name}.LayerNorm.weight`, [width], 1);
    add(`${name}.LayerNorm.bias`, [width]);
  };
  add('embeddings.word_embeddings.weight', [words, width]);
  add('embeddings.position_embeddings.weight', [positions, width]);
  add('embeddings.token_type_embeddings.weight', [1, width]);
  norm('embeddings');
  for (let layer = 0; layer < layers; layer++) {
    const block = `encoder.layer.${layer}`;
    for (const part of ['self.query', 'self.key', 'self.value', 'output.dense']) {
      dense(`${block}.attention.${part}`, width, width);
    }
    norm(`${block}.attention.output`);
    dense(`${block}.intermediate.dense`, inner, width);
    dense(`${block}.output.dense`, width, inner);
    norm(`${block}.output`);
  }
  return tensors;
}

/** Every file but the weights. */
export function jsonFiles(): Record<string, object> {
  const off = { single_word: false, lstrip: false, rstrip: false, normalized: false };
  return {
    [CONFIG_FILE]: {
      model_type: 'bert',
      hidden_size: SHAPE.width,
      num_hidden_layers: SHAPE.layers,
      num_attention_heads: SHAPE.heads,
      intermediate_size: SHAPE.inner,
      max_position_embeddings: SHAPE.positions,
      layer_norm_eps: EPSILON,
    },
    'tokenizer_config.json': {
      tokenizer_class: 'BertTokenizer',
      model_max_length: SHAPE.positions,
      pad_token: '[PAD]',
    },
    'tokenizer.json': {
      added_tokens: SPECIALS.map((content, id) => ({ id, content, special: true, ...off })),
      normalizer: {
        type: 'BertNormalizer',
        clean_text: true,
        handle_chinese_chars: true,
        strip_accents: null,
        lowercase: true,
      },
      pre_tokenizer: { type: 'BertPreTokenizer' },
      post_processor: { type: 'BertProcessing', cls: ['[CLS]', FIRST], sep: ['[SEP]', LAST] },
      decoder: null,
      model: {
        type: 'WordPiece',
        unk_token: '[UNK]',
        continuing_subword_prefix: '##',
        max_input_chars_per_word: 100,
        vocab: Object.fromEntries(Array.from({ length: SHAPE.words }, (_, id) => [wordOf(id), id])),
      },
    },
  };
}

export function randomCheckpoint(): CheckpointSource {
  const files = new Map([[WEIGHTS_FILE, new Blob([writeSafetensors(randomWeights())])]]);
  for (const [file, json] of Object.entries(jsonFiles())) {
    files.set(file, new Blob([JSON.stringify(json)]));
  }
  return {
    name: RANDOM_MODEL,
    hash: async () => RANDOM_MODEL,
    open: async (file) => files.get(file),
  };
}
