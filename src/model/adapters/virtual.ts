/** What the methods that learn virtual tokens share. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import { UserError } from '../../errors.ts';
import type { Checkpoint } from '../checkpoint.ts';
import type { Config } from '../config.ts';

/** PEFT's key for the rows of a prompt or a prefix. */
export const VIRTUAL_KEY = 'prompt_embeddings';

/** Ordinary words start virtual tokens off in the region where the encoder expects its inputs. */
const STARTING_TEXT = 'The subject of the clinical note that follows, and its main finding, is:';

/** The ids of `count` tokens for virtual ones to start from. */
export function startingIds({ config, tokenizer, source }: Checkpoint, count: number): Int32Array {
  if (count > config.positions / 2) {
    throw new UserError(
      `${source.name} has room for ${Math.floor(config.positions / 2)} prompt vectors, not ${count}; ask for fewer.`,
    );
  }
  const { ids } = tokenizer.encode(STARTING_TEXT);
  return Int32Array.from({ length: count }, (_, i) => ids[i % ids.length]);
}

export function valuesOf(compute: () => Tensor2D): Promise<Float32Array> {
  const tensor = tf.tidy(compute);
  return tensor.data<'float32'>().finally(() => tensor.dispose());
}

export function virtualPeftConfig(
  type: string,
  count: number,
  { wordWidth, heads, layers }: Pick<Config, 'wordWidth' | 'heads' | 'layers'>,
): Record<string, unknown> {
  return {
    peft_type: type,
    num_virtual_tokens: count,
    token_dim: wordWidth,
    num_transformer_submodules: 1,
    num_attention_heads: heads,
    num_layers: layers,
  };
}
