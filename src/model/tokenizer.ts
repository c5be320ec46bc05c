import { createTokenizer } from '../text/load.ts';
import type { Tokenizer } from '../text/tokenizer.ts';
import { TOKENIZER_FILE, VOCABULARY_FILES, type CheckpointSource } from './source.ts';

export async function loadTokenizer(source: CheckpointSource): Promise<Tokenizer> {
  const read = (...files: string[]): Promise<(string | undefined)[]> =>
    Promise.all(files.map(async (file) => (await source.open(file))?.text()));
  const [tokenizer, config] = await read(TOKENIZER_FILE, 'tokenizer_config.json');
  const [vocabulary, byteVocabulary, merges] =
    tokenizer === undefined ? await read(...VOCABULARY_FILES) : [];
  return createTokenizer({ tokenizer, config, vocabulary, byteVocabulary, merges }, source.name);
}
