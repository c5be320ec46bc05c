import { z } from 'zod';
import { methodOption, METHODS, type Methods } from '../../train/methods.ts';
import { trainingOptions } from '../../train/options.ts';
import { USUAL_READING } from './reading.ts';

export const ANSWERING_CHECKPOINT = 'distilbert/distilbert-base-cased-distilled-squad';

export const QA_METHODS = {
  ...METHODS,
  head: { ...METHODS.head, rate: 1e-3 },
  baseline: {
    ...METHODS.baseline,
    title: 'Word overlap',
    description: 'Answers with the sentence most like the question. The score to beat.',
  },
} as const satisfies Methods;

const { shape } = trainingOptions;
const wording = z.string().trim().min(1);

export const qaOptions = trainingOptions.extend({
  model: z
    .string()
    .min(1)
    .default(ANSWERING_CHECKPOINT)
    .meta({ ...shape.model.meta() }),
  method: methodOption(QA_METHODS),
  shots: shape.shots.meta({
    title: 'Notes to learn from',
    description: 'Train on only this many notes. With 0, the base model answers as it is.',
  }),
  batchSize: shape.batchSize
    .unwrap()
    .default(8)
    .meta({ ...shape.batchSize.meta() }),
  window: z.int().min(16).max(8192).default(USUAL_READING.window).meta({
    title: 'Window',
    needs: 'base',
    description: "Tokens read at once, with the question's. A longer note is read whole.",
  }),
  overlap: z.int().min(0).max(4096).default(USUAL_READING.overlap).meta({
    title: 'Overlap',
    needs: 'base',
    description: 'Tokens of the note that two windows share, up to half of one.',
  }),
  negatives: z.int().min(0).max(100).default(1).meta({
    title: 'Negative windows',
    needs: 'steps',
    description: 'Windows with no answer that an epoch draws for each question.',
  }),
  answerTokens: z.int().min(1).max(512).optional().meta({
    title: 'Longest answer',
    needs: 'base',
    description:
      'The most tokens in an answer. The default is 30, or enough for 95% of the training answers.',
  }),
  abstain: z.enum(['auto', 'allow', 'never']).default('auto').meta({
    title: 'No answer',
    needs: 'base',
    description:
      'Whether the model may give no answer. auto allows it if the model has learned to.',
  }),
  minScore: z.number().min(0).max(1).default(0).meta({
    title: 'Least score',
    description: 'An answer with a lower score counts as none.',
  }),
  question: z.array(wording).optional().meta({
    title: 'Question',
    format: 'text',
    description: 'Ask this of each note.',
  }),
  spanQuestion: z.record(z.string(), wording).optional().meta({
    title: 'Question for a span type',
    description: 'The question that spans of a type answer. The default is "What is the NAME?"',
  }),
});

export type QaOptions = z.output<typeof qaOptions>;

/** Whether a run changes any weight. */
export function learns({ method, shots }: Pick<QaOptions, 'method' | 'shots'>): boolean {
  return method !== 'baseline' && shots !== 0;
}
