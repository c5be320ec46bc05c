import * as tf from '@tensorflow/tfjs';
import { count } from '../../count.ts';
import type { Encoder } from '../../model/encoder.ts';
import { Random } from '../../random.ts';
import { HEAD_FILE } from '../archive.ts';
import { MIN_PATIENTS } from '../classify/baseline-terms.ts';
import { characters } from '../job.ts';
import { readSavedTensors } from '../saved-tensors.ts';
import type { Fit, Task } from '../task.ts';
import { Dictionary } from './dictionary.ts';
import { Extractor, type Parts } from './extractor.ts';
import { buildHead, initialValues, type Head } from './head.ts';
import type { ConceptOptions } from './options.ts';
import { planConcepts } from './plan.ts';
import { openPretrained } from './pretrained.ts';
import { taggerReader } from './tagger.ts';
import { countTags } from './tags.ts';
import { tuning } from './tuning.ts';
import type { ConceptTypes } from './types.ts';

/** Finds the spans of a text that are concepts, and gives each a label. */
export const concepts: Task<ConceptTypes> = {
  plan: planConcepts,

  async begin(plan, options, encoder, job) {
    if (encoder && options.shots === 0) {
      return fitOf(await openPretrained(encoder.checkpoint, options), options);
    }
    const { labels } = plan;
    const { whole, shared: dictionary } = await Dictionary.fit(plan.train, job.advance);
    if (!encoder) {
      const [kept, all] = [dictionary.entries.length, whole.entries.length];
      const warning = `The saved dictionary has ${kept} of ${count(all, 'marked phrase')}, because it may keep only those that ${MIN_PATIENTS} patients share.`;
      const warnings = kept < all ? [warning] : [];
      return fitOf({ labels, dictionary, whole }, options, warnings);
    }
    const values = initialValues(new Random(options.seed + 2));
    const parts = tagging(encoder, labels, options, values);
    const training = tuning(encoder, parts.head, plan, options);
    job.expect(training.steps * training.stepWork + characters(plan.test));
    return { ...fitOf({ ...parts, dictionary, whole }, options), training };
  },

  async restore(files, { labels }, options, encoder) {
    if (encoder && options.shots === 0) {
      return Extractor.open(await openPretrained(encoder.checkpoint, options), options);
    }
    const dictionary = Dictionary.restore(files);
    if (!encoder) return Extractor.open({ labels, dictionary }, options);
    const saved = await readSavedTensors(files, HEAD_FILE);
    const parts = tagging(encoder, labels, options, (name, shape) => saved.take(name, shape));
    return Extractor.open({ ...parts, dictionary }, options);
  },
};

function tagging(
  encoder: Encoder,
  labels: readonly string[],
  options: ConceptOptions,
  values: Parameters<typeof buildHead>[2],
): Parts & { readonly head: Head } {
  const head = buildHead(encoder.checkpoint.config.width, countTags(labels), values);
  const reader = taggerReader(encoder, head, labels, options);
  return { labels, head, reader, dispose: () => tf.dispose(Object.values(head)) };
}

function fitOf(parts: Parts, options: ConceptOptions, warnings: string[] = []): Fit<ConceptTypes> {
  const predictor = Extractor.plain(parts, options);
  return {
    headSize: 0,
    finish: () => Promise.resolve({ predictor, findings: {}, labels: parts.labels, warnings }),
    dispose: () => predictor.dispose(),
  };
}
