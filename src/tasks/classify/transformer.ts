/** The transformer's half of a classifier: a head on the encoder's embedding. */
import { embedTexts } from '../../model/embeddings.ts';
import type { Encoder } from '../../model/encoder.ts';
import { tokenShares } from '../../model/token-shares.ts';
import type { LinearHead } from '../../train/logistic.ts';
import type { Job } from '../job.ts';
import type { Word } from './words.ts';
import { contrasted } from './evidence.ts';

export interface Transformer {
  readonly encoder: Encoder;
  readonly window: number;
  readonly head: LinearHead;
}

export function embedNotes(
  { encoder, window }: Omit<Transformer, 'head'>,
  notes: readonly { text: string }[],
  job: Job,
): Promise<Float32Array[]> {
  const texts = notes.map(({ text }) => text);
  return embedTexts(encoder, texts, { window, onBatch: job.advance });
}

/** For each contrast of the logits, what each word adds to it. It takes one more pass over the note. */
export async function transformerCredit(
  { encoder, window, head }: Transformer,
  { text, words, embedding }: { text: string; words: readonly Word[]; embedding: Float32Array },
  contrasts: readonly Float64Array[],
  job: Job,
): Promise<Float32Array[]> {
  const directions = contrasts.map((contrast) =>
    embedding.map((_, i) => contrasted(head.weight, contrast, i)),
  );
  const { ids, offsets } = encoder.checkpoint.tokenizer.encode(text);
  const onBatch = (share: number): Promise<void> => job.advance(share * text.length);
  const shares = await tokenShares(encoder, ids, embedding, directions, { window, onBatch });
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
