import * as tf from '@tensorflow/tfjs';
import { UserError } from '../errors.ts';
import { embed } from '../tensor/ops/embed.ts';
import type { Adapter, TensorSource } from './adapter.ts';
import type { Checkpoint } from './checkpoint.ts';

/** Ordinary words start a prompt off in the region where the encoder expects its inputs. */
const STARTING_TEXT = 'The subject of the clinical note that follows, and its main finding, is:';

/** Prompt tuning: `count` learned vectors before every sequence. */
export async function promptAdapter(
  { config, tokenizer, weights, source: { name } }: Checkpoint,
  count: number,
  source: TensorSource,
): Promise<Adapter> {
  if (count > config.positions / 2) {
    throw new UserError(
      `${name} has room for ${Math.floor(config.positions / 2)} prompt vectors, not ${count}; ask for fewer.`,
    );
  }
  const { ids } = tokenizer.encode(STARTING_TEXT);
  const repeated = Int32Array.from({ length: count }, (_, i) => ids[i % ids.length]);
  const words = tf.tidy(() => embed(weights.words, tf.tensor1d(repeated, 'int32')));
  const initial = await words.data<'float32'>().finally(() => words.dispose());
  const prompt = source('prompt_embeddings', [count, config.wordWidth], () => initial);
  return {
    prompt: { length: count, compute: () => prompt },
    lowestLayer: 0,
    tensors: { prompt_embeddings: prompt },
    peftConfig: {
      peft_type: 'PROMPT_TUNING',
      num_virtual_tokens: count,
      token_dim: config.wordWidth,
      num_transformer_submodules: 1,
      num_attention_heads: config.heads,
      num_layers: config.layers,
    },
  };
}
