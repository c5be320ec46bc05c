/** The options of continued pre-training. Safe to import without TensorFlow.js. */
import { z } from 'zod';
import { UserError } from '../../errors.ts';
import { PROJECTIONS } from '../../model/architectures.ts';
import { methodOption, METHODS, optionApplies } from '../../train/methods.ts';
import { trainingOptions } from '../../train/options.ts';
import { parseOptions } from '../options.ts';

export interface PretrainObjective {
  readonly title: string;
  /** One sentence for someone who is not a specialist. */
  readonly description: string;
  /** The default number of notes in a step. */
  readonly batchSize: number;
  /** The default weight of the loss that it adds to the language loss. */
  readonly weight: number;
  /** The options that it reads, of those that only some objectives do. */
  readonly options: readonly string[];
}

export const OBJECTIVES = {
  declutr: {
    title: 'Words and topics',
    description: 'Learns to fill in hidden words, and to tell which passages come from one note.',
    batchSize: 16,
    weight: 1,
    options: ['span', 'weight'],
  },
  mlm: {
    title: 'Words only',
    description: 'Learns to fill in hidden words or, if it is a model that writes, the next word.',
    batchSize: 8,
    weight: 0,
    options: ['window'],
  },
  category: {
    title: 'Words and types',
    description: "Learns to fill in hidden words, and to tell a note's type or its author's role.",
    batchSize: 8,
    weight: 0.1,
    options: ['window', 'weight', 'categoryColumn'],
  },
} as const satisfies Record<string, PretrainObjective>;

export type ObjectiveName = keyof typeof OBJECTIVES;

export const PRETRAIN_METHODS = {
  lora: { ...METHODS.lora, rate: 2e-3 },
  full: {
    ...METHODS.full,
    description: 'Retrains every layer, or the top ones. Slower, and needs much more memory.',
  },
};

/** What a run takes at most, if it is given neither minutes nor steps. */
export const DEFAULT_MINUTES = 30;

const shared = trainingOptions.shape;

export const pretrainOptions = z.strictObject({
  objective: z
    .enum(Object.keys(OBJECTIVES) as ObjectiveName[])
    .default('declutr')
    .meta({
      title: 'Objective',
      description:
        'mlm predicts masked tokens or, in a decoder, the next. declutr adds a contrast of spans, and category a column.',
    }),
  model: shared.model,
  method: methodOption(PRETRAIN_METHODS),
  minutes: z
    .number()
    .positive()
    .max(100_000)
    .optional()
    .meta({
      title: 'Minutes',
      description: `The most that the whole run takes: ${DEFAULT_MINUTES}, unless steps or epochs are given.`,
    }),
  steps: z.int().min(1).optional().meta({
    title: 'Steps',
    description: 'Take this many, in place of epochs. Repeats a timed run that reported as many.',
  }),
  epochs: z.int().min(1).max(1000).optional().meta({
    title: 'Epochs',
    description: "The most passes over the notes' text. The default is 3.",
  }),
  categoryColumn: z.string().min(1).optional().meta({
    title: 'Category column',
    description: 'The column that the category objective learns. The default is "category".',
  }),
  weight: z.number().positive().max(100).optional().meta({
    title: 'Weight',
    description: 'That of the added loss. The default is 1 for declutr and 0.1 for category.',
  }),
  span: z.int().min(4).max(512).default(48).meta({
    title: 'Longest span',
    description: 'The most tokens in one of the spans that declutr draws.',
  }),
  window: z.int().min(8).max(8192).default(126).meta({
    title: 'Window',
    description: 'The most tokens that mlm and category read of a note in one step.',
  }),
  batchSize: z.int().min(2).max(256).optional().meta({
    title: 'Batch size',
    description: 'Notes in one step. The default is 16 for declutr, and otherwise 8.',
  }),
  learningRate: shared.learningRate,
  optimiser: shared.optimiser,
  rank: shared.rank,
  alpha: shared.alpha,
  modules: z
    .array(z.enum(PROJECTIONS))
    .min(1)
    .default([...PROJECTIONS])
    .meta({ ...shared.modules.meta() }),
  layers: shared.layers,
  headSteps: z.int().min(1).default(100).meta({
    title: 'Head warm-up',
    description: 'Steps for which a new language head trains alone, if the base model has none.',
  }),
  holdout: z.number().min(0).max(0.5).default(0.05).meta({
    title: 'Share held out',
    description: 'The share of notes, up to 64, kept from training to measure the loss on.',
  }),
  seed: shared.seed,
});

export type PretrainOptions = z.input<typeof pretrainOptions>;
export type PretrainSettings = z.output<typeof pretrainOptions>;

/** Whether a run of this objective and method reads an option. */
export function pretrainReads(
  { objective, method }: Pick<PretrainSettings, 'objective' | 'method'>,
  option: string,
): boolean {
  const lists = ({ options }: PretrainObjective): boolean => options.includes(option);
  return Object.values(OBJECTIVES).some(lists)
    ? lists(OBJECTIVES[objective])
    : optionApplies(pretrainOptions, method, option);
}

/** Fills in the defaults, and refuses an option that would be ignored. */
export function parsePretrainOptions(given: PretrainOptions): PretrainSettings {
  const settings = parseOptions(pretrainOptions, given);
  for (const [option, value] of Object.entries(given)) {
    if (value === undefined || pretrainReads(settings, option)) continue;
    throw new UserError(
      `The ${settings.objective} objective with the ${settings.method} method does not use "${option}"; leave it out.`,
    );
  }
  if (settings.steps && settings.epochs) {
    throw new UserError('Both "steps" and "epochs" set the length of a run; leave one out.');
  }
  return settings;
}

export function batchSizeOf({ batchSize, objective }: PretrainSettings): number {
  return batchSize ?? OBJECTIVES[objective].batchSize;
}

/** About how many tokens a step reads of a note that is long enough. */
export function tokensANote({ objective, span, window }: PretrainSettings): number {
  return objective === 'declutr' ? 2.5 * span : window;
}
