/** Says how two marked mentions are related, if at all. */
import * as tf from '@tensorflow/tfjs';
import { count } from '../../../count.ts';
import type { Encoder } from '../../../model/encoder.ts';
import { Random } from '../../../random.ts';
import { initialValues } from '../../concepts/head.ts';
import { characters } from '../../job.ts';
import type { Form } from '../form.ts';
import { linkLabels } from '../schema.ts';
import { pairFinder } from './finder.ts';
import { fitLexical } from './lexical.ts';
import { isLabelledPair } from './marked.ts';
import { markUp } from './markup.ts';
import { readScenes } from './network.ts';
import { countClasses, openNetwork, restoreParts } from './parts.ts';
import { tuning } from './tuning.ts';
import { fitVerdict } from './verdict.ts';

export const pairsForm: Form<Encoder | undefined> = {
  async begin({ train, validation, test, schema }, options, encoder, job) {
    const pairs = [...train, ...validation].filter(isLabelledPair);
    const names = linkLabels(schema);
    const labels = pairs.map(({ label }) => 1 + names.indexOf(label));
    const shape = { classes: countClasses(schema), hasUnrelated: labels.includes(0) };
    const { lexical, lessons } = await fitLexical(
      pairs,
      { labels, classes: shape.classes },
      options.mentions ? [options.mentions === 'show'] : [false, true],
      job.advance,
    );
    const baseline = fitVerdict(
      lessons.map(({ logits, label }) => ({ opinions: [logits], label })),
      { ...shape, models: 1 },
    );
    if (!encoder) {
      const finder = pairFinder(
        { lexical, verdicts: { model: baseline, baseline } },
        schema,
        options,
      );
      return { finish: () => Promise.resolve({ finder }) };
    }

    const values = initialValues(new Random(options.seed + 2));
    const network = openNetwork(encoder, { schema, lexical }, options, values);
    const marked = lessons.map((lesson) => ({
      ...lesson,
      ...markUp(lesson.scene, network.markup),
    }));
    const [taught, held] = [marked.slice(0, train.length), marked.slice(train.length)];
    const training = tuning(network, taught, options);
    job.expect(training.steps * training.stepWork + characters([...validation, ...test]));
    const cut = marked.filter(({ isCut }) => isCut).length;
    const warning = `In ${count(cut, 'pair')} the mentions are too far apart for one window, so the middle of what lies between them is not read.`;
    return {
      training,
      headSize: lexical.spotter.stored.values.length + lexical.model.stored.values.length,
      async finish() {
        const work = characters(validation);
        const read = await readScenes(network, held, (share) => job.advance(share * work));
        const model = fitVerdict(
          held.map(({ logits, label }, i) => ({ opinions: [logits, read[i]], label })),
          { ...shape, models: 2 },
        );
        const finder = pairFinder(
          { lexical, network, verdicts: { model, baseline } },
          schema,
          options,
        );
        return { finder, warnings: cut > 0 ? [warning] : [] };
      },
      dispose: () => tf.dispose(Object.values(network.head)),
    };
  },

  restore: async (files, schema, options, encoder) =>
    pairFinder(await restoreParts(files, schema, options, encoder), schema, options),
};
