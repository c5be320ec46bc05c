import { UserError } from '../errors.ts';
import type { Tokenizer } from '../text/tokenizer.ts';
import type { Precision } from '../tensor/options.ts';
import { deviceRoom } from '../tensor/room.ts';
import { calibrate } from './calibrate.ts';
import { readConfigOf, type Config } from './config.ts';
import { Originals } from './originals.ts';
import { checkRoom } from './room.ts';
import type { CheckpointSource } from './source.ts';
import { loadTokenizer } from './tokenizer.ts';
import { openWeights } from './weights-files.ts';
import { loadWeights, type Weights } from './weights.ts';

/** A pretrained encoder on the device. Nothing changes it, so any number of adapters can share it. */
export interface Checkpoint {
  readonly source: CheckpointSource;
  readonly config: Config;
  readonly tokenizer: Tokenizer;
  readonly weights: Weights;
  readonly originals: Originals;
  readonly precision: Precision;
}

export async function loadCheckpoint(
  source: CheckpointSource,
  precision: Precision,
): Promise<Checkpoint> {
  const { name } = source;
  const config = await readConfigOf(source);
  checkRoom(name, config, deviceRoom(precision));
  const originals = new Originals(await openWeights(source), config.architecture.prefix);
  const loading = loadWeights(originals, config, precision);
  try {
    const [weights, tokenizer] = await Promise.all([loading, loadTokenizer(source)]);
    if (tokenizer.size > weights.words.shape[0]) {
      throw new UserError(
        `The vocabulary of ${name} is larger than its weights allow; take all the files from one model.`,
      );
    }
    const checkpoint = { source, config, tokenizer, weights, originals, precision };
    if (precision === 'int8') calibrate(checkpoint);
    return checkpoint;
  } catch (error) {
    (await loading.catch(() => undefined))?.dispose();
    throw error;
  }
}
