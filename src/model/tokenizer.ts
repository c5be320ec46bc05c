import { createTokenizer } from '../text/load.ts';
import type { Tokenizer } from '../text/tokenizer.ts';
import type { CheckpointSource } from './source.ts';

export async function loadTokenizer(source: CheckpointSource): Promise<Tokenizer> {
  const read = async (file: string): Promise<string | undefined> =>
    (await source.open(file))?.text();
  const [tokenizer, config] = await Promise.all([
    read('tokenizer.json'),
    read('tokenizer_config.json'),
  ]);
  const vocabulary = tokenizer === undefined ? await read('vocab.txt') : undefined;
  return createTokenizer({ tokenizer, config, vocabulary }, source.name);
}
