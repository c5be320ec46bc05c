import { z } from 'zod';
import { methodOption, type Methods } from '../../train/methods.ts';
import { trainingOptions } from '../../train/options.ts';
import { CONCEPT_METHODS, conceptOptions } from '../concepts/options.ts';

export const RELATION_METHODS = {
  ...CONCEPT_METHODS,
  baseline: {
    ...CONCEPT_METHODS.baseline,
    description:
      'Looks for the phrases that you marked and links the nearest, with no language model. The score to beat.',
  },
} as const satisfies Methods;

const { batchSize, window, rank, alpha, dropout, modules } = conceptOptions.shape;

export const relationOptions = trainingOptions.extend({
  method: methodOption(RELATION_METHODS),
  shots: z.int().min(1).optional().meta({
    title: 'Notes to train on',
    description: 'Train on only this many notes.',
  }),
  ...{ batchSize, window, rank, alpha, dropout, modules },
  passes: z.enum(['one', 'anchors', 'prompts']).default('one').meta({
    title: 'Passes',
    needs: 'base',
    description:
      'How often an encoder reads a passage: once; again with anchors round each trigger; or also once for each type of trigger, under a deep prompt of its own.',
  }),
  unrelatedLabel: z.string().min(1).optional().meta({
    title: 'Label for no relation',
    description:
      'Of marked pairs: the label of unrelated ones. The default is any such as none, false or no_relation.',
  }),
  mentions: z.enum(['hide', 'show']).optional().meta({
    title: 'Mentions',
    description:
      "Of marked pairs: whether the mentions' own words are read, or only their types. The default is chosen by cross-validation.",
  }),
  threshold: z.number().min(0.05).max(1).optional().meta({
    title: 'Least score',
    description:
      'Report the spans and links that score at least this. The default is 0.3, or none for a decoder. For marked pairs it is learned.',
  }),
});

export type RelationOptions = z.output<typeof relationOptions>;
