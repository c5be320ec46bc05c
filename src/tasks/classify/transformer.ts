/** The transformer's half of a classifier: a head on the vector that a reader makes of a note. */
import type { LinearHead } from '../../train/logistic.ts';
import type { Job } from '../job.ts';
import { contrasted } from './evidence.ts';
import type { Reader } from './reader.ts';
import type { Word } from './words.ts';

export interface Transformer {
  readonly reader: Reader;
  readonly head: LinearHead;
}

/** For each contrast of the logits, what each word adds to it. It reads the note again. */
export async function transformerCredit(
  { reader, head }: Transformer,
  { text, words, embedding }: { text: string; words: readonly Word[]; embedding: Float32Array },
  contrasts: readonly Float64Array[],
  job: Job,
): Promise<Float32Array[]> {
  const directions = contrasts.map((contrast) =>
    embedding.map((_, i) => contrasted(head.weight, contrast, i)),
  );
  const { ids, offsets } = reader.encoder.checkpoint.tokenizer.encode(text);
  const shares = await reader.shares({ ids, vector: embedding }, directions, (share) =>
    job.advance(share * reader.sharePasses * text.length),
  );
  return shares.map((byToken) => {
    const byWord = new Float32Array(words.length);
    let word = 0;
    byToken.forEach((share, token) => {
      while (word < words.length && words[word].end <= offsets[2 * token]) word++;
      if (word < words.length && words[word].start < offsets[2 * token + 1]) byWord[word] += share;
    });
    return byWord;
  });
}
