import { UserError } from '../errors.ts';
import type { Tokenizer } from '../text/tokenizer.ts';
import type { Precision } from '../tensor/options.ts';
import { calibrate } from './calibrate.ts';
import { readConfig, type Config } from './config.ts';
import { SafetensorsFile } from './safetensors.ts';
import { CONFIG_FILE, WEIGHTS_FILE, type CheckpointSource } from './source.ts';
import { loadTokenizer } from './tokenizer.ts';
import { loadWeights, type Weights } from './weights.ts';

/** A pretrained encoder on the device. Nothing changes it, so any number of adapters can share it. */
export interface Checkpoint {
  readonly source: CheckpointSource;
  readonly config: Config;
  readonly tokenizer: Tokenizer;
  readonly weights: Weights;
  readonly precision: Precision;
}

export async function loadCheckpoint(
  source: CheckpointSource,
  precision: Precision,
): Promise<Checkpoint> {
  const { name } = source;
  const required = async (file: string): Promise<Blob> => {
    const blob = await source.open(file);
    if (!blob) throw new UserError(`${name} has no ${file}; choose a model that has one.`);
    return blob;
  };
  const config = readConfig(await (await required(CONFIG_FILE)).text(), name);
  const file = await SafetensorsFile.open(
    await required(WEIGHTS_FILE),
    `${WEIGHTS_FILE} of ${name}`,
  );
  const loading = loadWeights(file, config, precision);
  try {
    const [weights, tokenizer] = await Promise.all([loading, loadTokenizer(source)]);
    if (tokenizer.size > weights.words.shape[0]) {
      throw new UserError(
        `The vocabulary of ${name} is larger than its weights allow; take all the files from one model.`,
      );
    }
    const checkpoint = { source, config, tokenizer, weights, precision };
    if (precision === 'int8') calibrate(checkpoint);
    return checkpoint;
  } catch (error) {
    (await loading.catch(() => undefined))?.dispose();
    throw error;
  }
}
