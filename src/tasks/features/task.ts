import { UserError } from '../../errors.ts';
import type { Encoder } from '../../model/encoder.ts';
import { hasTaskHead } from '../../model/heads/task.ts';
import type { LinearHead } from '../../train/logistic.ts';
import { openAnswerHead } from '../qa/head.ts';
import { ANSWERING_CHECKPOINT } from '../qa/options.ts';
import type { Reader } from '../qa/passages.ts';
import type { Task } from '../task.ts';
import { beginFeatures } from './fit.ts';
import type { FeaturesOptions } from './options.ts';
import { checkFeatureNames, planFeatures, type FeaturesPlan } from './plan.ts';
import { FeaturesPredictor } from './predictor.ts';
import { restoreParts } from './saved-parts.ts';
import type { FeaturesTypes } from './types.ts';

/** A result is a few words. */
const ANSWER_TOKENS = 12;

export const features: Task<FeaturesTypes, FeaturesPlan> = {
  plan: planFeatures,
  begin: async (plan, options, encoder, job) =>
    beginFeatures(plan, options, await readerOn(answering(encoder), options), job),
  // The columns are saved with the pack, so that `restore` can tell them from any given on loading.
  savedOptions: (options) => ({ ...options, feature: undefined }),
  async restore(files, _saved, options, given) {
    const encoder = answering(given);
    const { head, ...parts } = await restoreParts(files, encoder.checkpoint, options.method);
    const reader = await readerOn(encoder, options, head);
    const predictor = new FeaturesPredictor(reader, parts, options, options.feature);
    try {
      checkFeatureNames(parts.pack, options.feature ?? {});
    } catch (error) {
      predictor.dispose();
      throw error;
    }
    return predictor;
  },
};

function answering(encoder: Encoder | undefined): Encoder {
  if (!encoder) throw new Error('Every method of this task has a base model.');
  if (hasTaskHead(encoder.checkpoint, 'answer')) return encoder;
  throw new UserError(
    `${encoder.checkpoint.source.name} was not trained to answer questions; choose a model that was, such as ${ANSWERING_CHECKPOINT}.`,
  );
}

export async function readerOn(
  encoder: Encoder,
  { window }: FeaturesOptions,
  saved?: LinearHead,
): Promise<Reader> {
  const head = await openAnswerHead(encoder.checkpoint, saved);
  return { encoder, head, window, overlap: 0, answerTokens: ANSWER_TOKENS };
}
