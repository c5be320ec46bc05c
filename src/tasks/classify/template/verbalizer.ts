/** A manual verbalizer: each label's score is the mean score of its words. That makes it a linear head. */
import * as tf from '@tensorflow/tfjs';
import { UserError } from '../../../errors.ts';
import type { LanguageHead } from '../../../model/heads/language.ts';
import type { Tokenizer } from '../../../text/tokenizer.ts';
import { streamShares } from '../../../train/balance.ts';
import { dot } from '../../../train/logistic-math.ts';
import type { Job } from '../../job.ts';
import type { HeadFitter } from '../head.ts';
import { embedNotes } from '../reader.ts';
import type { TemplateReader } from './reader.ts';

/** From a cosine to a logit, as sentence encoders are commonly trained. */
const COSINE_SCALE = 20;

/**
 * Fitting sets only the biases, so that every label scores 0 on the mean note. Otherwise the label
 * with the commonest words would win whatever the note said.
 * @param words For each label.
 */
export async function manualVerbalizer(
  reader: TemplateReader,
  words: readonly (readonly string[])[],
  job: Job,
): Promise<HeadFitter> {
  const { language } = reader;
  const { tokenizer, config } = reader.encoder.checkpoint;
  refuseAlike(tokenizer, words);
  const vectorsOf = async (own: readonly string[]): Promise<Float32Array[]> => {
    if (language) return Promise.all(own.map((word) => scoreRow(language, idsOf(tokenizer, word))));
    // With no language-model head, a word scores by how like the note it reads.
    const asNotes = own.map((text) => ({ text }));
    const vectors = await embedNotes(reader, asNotes, job);
    return vectors.map((vector) => vector.map((value) => COSINE_SCALE * value));
  };
  const byLabel: Float32Array[] = [];
  for (const own of words) byLabel.push(meanOf(await vectorsOf(own), config.width));
  const weight = Float32Array.from(byLabel.flatMap((row) => [...row]));
  return (rows, truth) => {
    // The stream's shares make every label weigh the same.
    const centre = meanOf(rows, config.width, streamShares(truth));
    return { weight, bias: Float32Array.from(byLabel, (row) => -dot(row, centre)) };
  };
}

/** As the word is spelt after a space. */
function idsOf(tokenizer: Tokenizer, word: string): Int32Array {
  return tokenizer.encode(` ${word}`).ids;
}

/** A word of several tokens scores as their mean. */
async function scoreRow(language: LanguageHead, ids: Int32Array): Promise<Float32Array> {
  const row = tf.tidy(() => tf.mean(language.rows(ids).weight, 0));
  return row.data<'float32'>().finally(() => row.dispose());
}

function meanOf(
  rows: readonly Float32Array[],
  width: number,
  weights = rows.map(() => 1),
): Float32Array {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return Float32Array.from({ length: width }, (_, i) =>
    rows.reduce((sum, row, at) => sum + (weights[at] * row[i]) / total, 0),
  );
}

/** Such labels would always tie. No message names a label, which could be a misplaced note. */
function refuseAlike(tokenizer: Tokenizer, words: readonly (readonly string[])[]): void {
  const spellings = words.map((own) => own.map((word) => idsOf(tokenizer, word).join()).sort());
  if (spellings.flat().includes('')) {
    throw new UserError('A label word holds nothing that the model can read; give other words.');
  }
  if (new Set(spellings.map((own) => own.join(' '))).size < words.length) {
    throw new UserError(
      'Two labels have words that the model reads as the same; give each label words of its own.',
    );
  }
}
