/** Both tokenizers. Each side runs in a worker of its own. */
import { Tokenizer } from '@huggingface/tokenizers';
import { expose } from 'comlink';
import { loadTokenizer } from '../../src/model/tokenizer.ts';
import { timed, type Timed } from '../shared/timed.ts';
import { storedCheckpoint } from './stored.ts';

async function load(
  side: 'ours' | 'peer',
  model: string,
): Promise<(text: string) => Iterable<number>> {
  const source = await storedCheckpoint(model);
  if (side === 'ours') {
    const tokenizer = await loadTokenizer(source);
    return (text) => tokenizer.encode(text).ids;
  }
  const json = async (file: string): Promise<unknown> =>
    JSON.parse((await (await source.open(file))?.text()) ?? '');
  const tokenizer = new Tokenizer(
    await json('tokenizer.json'),
    await json('tokenizer_config.json'),
  );
  return (text) => tokenizer.encode(text, { add_special_tokens: false }).ids;
}

const worker = {
  /** With a new tokenizer, so that no cache has seen the texts. Gives each text's ids, joined. */
  async tokenize(side: 'ours' | 'peer', model: string, texts: string[]): Promise<Timed<string[]>> {
    const encode = await load(side, model);
    const { seconds, value } = await timed(() => texts.map(encode));
    return { seconds, value: value.map((ids) => [...ids].join()) };
  },
};

export type TokenizersWorker = typeof worker;
expose(worker);
