/** Checkpoints of real shapes with seeded random weights, for machines without the Hub. */
import { writeSafetensors, type StoredTensors } from '../../src/model/safetensors.ts';
import { CONFIG_FILE, WEIGHTS_FILE, type CheckpointSource } from '../../src/model/source.ts';
import { Random } from '../../src/random.ts';
import { SPECIALS, tokenizerFile } from '../../src/text/testing/tokenizer-file.ts';

export const SHAPES = {
  'random-minilm': { width: 384, layers: 6, heads: 12, inner: 1536 },
  'random-bert-base': { width: 768, layers: 12, heads: 12, inner: 3072 },
};
export type RandomModel = keyof typeof SHAPES;
export const EPSILON = 1e-12;
const WORDS = 30522;
const POSITIONS = 512;

export const [FIRST, LAST] = ['[CLS]', '[SEP]'].map((token) => SPECIALS.indexOf(token));

export function randomIds(random: Random, length: number): number[] {
  return Array.from({ length }, () => SPECIALS.length + random.below(WORDS - SPECIALS.length));
}

/** Each word is one token. */
export function wordOf(id: number): string {
  return SPECIALS[id] ?? `w${id}`;
}

export function randomWeights(model: RandomModel): StoredTensors {
  const { width, inner, layers } = SHAPES[model];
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
  add('embeddings.word_embeddings.weight', [WORDS, width]);
  add('embeddings.position_embeddings.weight', [POSITIONS, width]);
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
export function jsonFiles(model: RandomModel): Record<string, string> {
  const { width, layers, heads, inner } = SHAPES[model];
  return {
    [CONFIG_FILE]: JSON.stringify({
      model_type: 'bert',
      hidden_size: width,
      num_hidden_layers: layers,
      num_attention_heads: heads,
      intermediate_size: inner,
      max_position_embeddings: POSITIONS,
      layer_norm_eps: EPSILON,
    }),
    'tokenizer_config.json': JSON.stringify({
      tokenizer_class: 'BertTokenizer',
      model_max_length: POSITIONS,
      pad_token: '[PAD]',
    }),
    'tokenizer.json': tokenizerFile(Array.from({ length: WORDS }, (_, id) => wordOf(id))),
  };
}

export function randomCheckpoint(model: RandomModel): CheckpointSource {
  const files = new Map([[WEIGHTS_FILE, new Blob([writeSafetensors(randomWeights(model))])]]);
  for (const [file, json] of Object.entries(jsonFiles(model))) files.set(file, new Blob([json]));
  return { name: model, hash: async () => model, open: async (file) => files.get(file) };
}
