import { z } from 'zod';
import { methodOption, METHODS, type Methods } from '../../train/methods.ts';
import { trainingOptions } from '../../train/options.ts';

const { head, baseline, ...adapting } = METHODS;

export const CLASSIFY_METHODS = {
  ...adapting,
  template: {
    title: 'Template',
    description: 'Puts the note in a sentence with a gap, and reads the label at the gap.',
    needsBase: true,
    rate: 1e-2,
    options: ['template', 'verbalizer', 'labelWords'],
  },
  setfit: {
    ...METHODS.lora,
    title: 'SetFit',
    description: 'Learns from pairs of notes which belong together, then learns to label them.',
  },
  head,
  baseline,
} as const satisfies Methods;

export const classifyOptions = trainingOptions.extend({
  method: methodOption(CLASSIFY_METHODS),
  sampleTokens: z.int().min(8).max(8192).default(128).meta({
    title: 'Tokens sampled per note',
    needs: 'steps',
    description:
      'How much of a long note one training step draws. Heads, scores and answers read all of it.',
  }),
  blend: z.enum(['auto', 'never']).default('auto').meta({
    title: 'Blend with the baseline',
    needs: 'base',
    description:
      'auto mixes in the word-count baseline as far as held-out or cross-validated notes favour it.',
  }),
  template: z.string().min(1).optional().meta({
    title: 'Template',
    format: 'text',
    description:
      'Words round the note, such as "{note} {soft:This note is} about {mask}." Those in {soft:...} are learned.',
  }),
  verbalizer: z.enum(['soft', 'manual']).optional().meta({
    title: 'Verbalizer',
    description:
      'How the mask is read: by a learned vector for each label (the default), or by the label words (with 0 shots).',
  }),
  labelWords: z.string().min(1).optional().meta({
    title: 'Label words',
    format: 'text',
    description:
      'Words for each label, such as "Heart=heart,cardiac; Skin=skin,rash". The default is its name. With 0 shots, these are all the labels.',
  }),
});

export type ClassifyOptions = z.output<typeof classifyOptions>;
