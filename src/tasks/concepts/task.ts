import { count } from '../../count.ts';
import { Random } from '../../random.ts';
import { HEAD_FILE } from '../archive.ts';
import { MIN_PATIENTS } from '../classify/baseline-terms.ts';
import { characters } from '../job.ts';
import { readSavedTensors } from '../saved-tensors.ts';
import type { Fit, Task } from '../task.ts';
import { Dictionary } from './dictionary.ts';
import { Extractor, type Parts } from './extractor.ts';
import { initialValues } from './head.ts';
import { Hints } from './hints.ts';
import type { ConceptOptions } from './options.ts';
import { planConcepts } from './plan.ts';
import { openPretrained } from './pretrained.ts';
import { isChecked } from './spans.ts';
import { openTagger } from './tagger.ts';
import { conceptSeconds } from './timing.ts';
import { tuning } from './tuning.ts';
import type { ConceptTypes } from './types.ts';

/** Finds the spans of a text that are concepts, and gives each a label. */
export const concepts: Task<ConceptTypes> = {
  plan: planConcepts,
  seconds: conceptSeconds,
  savedOptions: (options) => ({ ...options, lexicon: undefined }),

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
    const hints = plan.train.some(isChecked) ? await Hints.starter() : new Hints();
    const values = initialValues(new Random(options.seed + 2));
    const tagger = openTagger({ encoder, labels, hints }, options, values);
    const training = tuning(tagger, plan.train, options);
    job.expect(training.steps * training.stepWork + characters(plan.test));
    return { ...fitOf({ ...tagger, dictionary, whole }, options), training };
  },

  async restore(files, { labels }, options, encoder) {
    if (encoder && options.shots === 0) {
      return Extractor.open(await openPretrained(encoder.checkpoint, options), options);
    }
    const dictionary = Dictionary.restore(files);
    if (!encoder) return Extractor.open({ labels, dictionary }, options);
    const saved = await readSavedTensors(files, HEAD_FILE);
    const own = { encoder, labels, hints: Hints.restore(files) };
    const tagger = openTagger(own, options, (name, shape) => saved.take(name, shape));
    return Extractor.open({ ...tagger, dictionary }, options);
  },
};

function fitOf(parts: Parts, options: ConceptOptions, warnings: string[] = []): Fit<ConceptTypes> {
  const predictor = Extractor.plain(parts, options);
  return {
    headSize: 0,
    finish: () => Promise.resolve({ predictor, findings: {}, labels: parts.labels, warnings }),
    dispose: () => predictor.dispose(),
  };
}
