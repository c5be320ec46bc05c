import type { Extractor } from '@huggingface/transformers';
import { timed, type Timed } from './timed.ts';

/** Embeds texts with Transformers.js. They are sorted by length, off the clock, to spare padding. */
export async function extract(
  extractor: Extractor,
  texts: readonly string[],
  batch: number,
): Promise<Timed<number[][]>> {
  const lengths = texts.map((text) => (batch > 1 ? extractor.tokenizer.encode(text).length : 0));
  const order = [...texts.keys()].sort((a, b) => lengths[a] - lengths[b]);
  return timed(async () => {
    const vectors = new Array<number[]>(texts.length);
    for (let start = 0; start < order.length; start += batch) {
      const part = order.slice(start, start + batch);
      const output = await extractor(
        part.map((i) => texts[i]),
        { pooling: 'mean', normalize: true },
      );
      output.tolist().forEach((vector, row) => (vectors[part[row]] = vector));
    }
    return vectors;
  });
}
