import { z } from 'zod';
import { fileOption, filesOption } from '../../file-options.ts';
import { methodOption, METHODS, type Methods } from '../../train/methods.ts';
import { trainingOptions } from '../../train/options.ts';
import { PROJECTIONS } from '../../model/architectures.ts';

/** Every word is an example, so a step's gradient is steadier than in classification, and rates higher. */
export const CONCEPT_METHODS = {
  ...METHODS,
  lora: { ...METHODS.lora, rate: 2e-3 },
  full: { ...METHODS.full, rate: 1.5e-4 },
  head: { ...METHODS.head, rate: 2e-3 },
  baseline: {
    ...METHODS.baseline,
    title: 'Dictionary',
    description:
      'Looks for the phrases that you marked, with no language model. The score to beat.',
  },
} as const satisfies Methods;

const { shape } = trainingOptions;

/** A shared option, with a default of this task's. */
function defaulting<Value extends z.ZodType>(
  option: z.ZodDefault<Value>,
  value: z.util.NoUndefined<z.output<Value>>,
): z.ZodDefault<Value> {
  return option
    .unwrap()
    .default(value)
    .meta(option.meta() ?? {});
}

export const conceptOptions = trainingOptions.extend({
  method: methodOption(CONCEPT_METHODS),
  shots: z.int().min(0).optional().meta({
    title: 'Notes to train on',
    description:
      'Train on only this many notes. 0 runs a token-classification checkpoint as it is.',
  }),
  batchSize: defaulting(shape.batchSize, 8),
  window: defaulting(shape.window, 126),
  rank: defaulting(shape.rank, 16),
  alpha: defaulting(shape.alpha, 32),
  dropout: defaulting(shape.dropout, 0),
  modules: defaulting(shape.modules, [...PROJECTIONS]),
  labelMap: z.record(z.string(), z.string()).optional().meta({
    title: 'Label map',
    description:
      'Renames or merges types of span, as in Sign_symptom=problem. With no new name, the type is dropped.',
  }),
  labels: z.array(z.string().min(1)).min(1).optional().meta({
    title: 'Labels to keep',
    description: 'Keep only these types of span, as the label map names them. The default is all.',
  }),
  threshold: z.number().min(0.05).max(1).optional().meta({
    title: 'Least score',
    description:
      'Report the spans that score at least this. The default is 0.4, or none for a checkpoint that runs as it is.',
  }),
  lexicon: filesOption(
    {
      title: 'Lexicon',
      description: 'Give each span the code of its concept in these lexicons, when predicting.',
    },
    ['starter'],
  ),
  linkThreshold: z.number().min(0).max(1).default(0.8).meta({
    title: 'Least similarity for a code',
    needs: 'base',
    description:
      'A span that is not in the lexicon takes the code of the nearest term, if it is this similar.',
  }),
  cues: fileOption({
    title: 'Cues',
    description:
      'Your own cues for what is negated, uncertain, historical or about someone else, when predicting.',
  }),
});

export type ConceptOptions = z.output<typeof conceptOptions>;
