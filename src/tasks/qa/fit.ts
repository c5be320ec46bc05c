/** A run: the adapter and the head learn together, and then the line for "no answer" is drawn. */
import { UserError } from '../../errors.ts';
import type { Encoder } from '../../model/encoder.ts';
import { hasTaskHead } from '../../model/heads/task.ts';
import { sum } from '../../numbers.ts';
import { VALIDATIONS } from '../../train/loop.ts';
import { stepCost } from '../adapters.ts';
import { CHARACTERS_PER_TOKEN } from '../classify/budget.ts';
import { characters, type Job } from '../job.ts';
import type { Fit } from '../task.ts';
import { canAbstain, fitMargin } from './abstain.ts';
import { Answerer } from './answerer.ts';
import { checksOf, countSteps } from './budget.ts';
import { chooseAnswer } from './decode.ts';
import { openAnswerHead } from './head.ts';
import { ANSWERING_CHECKPOINT, learns, type QaOptions } from './options.ts';
import type { QaPlan } from './plan.ts';
import { markedIn } from './questions.ts';
import { readAnswers, type Reader } from './reader.ts';
import { USUAL_READING } from './reading.ts';
import type { Settings } from './saved-parts.ts';
import { grade } from './scores.ts';
import { answerTuning } from './tuning.ts';
import type { QaTypes } from './types.ts';

/** The share of the training answers that the longest answer is, by default, long enough for. */
const FITTING = 0.95;

const NEVER_SILENT =
  'The base model has not learned to give no answer, so it quotes every note; to change that, train it on some notes that have none.';

export async function beginQa(
  plan: QaPlan,
  options: QaOptions,
  encoder: Encoder | undefined,
  job: Job,
): Promise<Fit<QaTypes>> {
  const settings: Settings = {
    questions: [...plan.questions],
    answerTokens: options.answerTokens ?? USUAL_READING.answerTokens,
    rankBy: 'strength',
    mayAbstain: options.abstain !== 'never',
    leastMargin: 0,
    minScore: options.minScore,
  };
  const asItIs = (reader?: Reader): Fit<QaTypes> => ({
    headSize: 0,
    async finish() {
      const mayAbstain =
        reader && options.abstain === 'auto' ? await canAbstain(reader) : settings.mayAbstain;
      const warnings =
        mayAbstain || options.abstain === 'never' || options.minScore > 0 ? [] : [NEVER_SILENT];
      return {
        predictor: new Answerer({ ...settings, mayAbstain }, reader),
        findings: {},
        warnings,
      };
    },
  });
  if (!encoder) return asItIs();

  const { checkpoint } = encoder;
  if (!learns(options) && !hasTaskHead(checkpoint, 'answer')) {
    throw new UserError(
      `${checkpoint.source.name} has no question-answering head; train it, or choose a model that has one, such as ${ANSWERING_CHECKPOINT}.`,
    );
  }
  const head = await openAnswerHead(checkpoint);
  const { window, overlap } = options;
  const reader = { encoder, head, window, overlap, answerTokens: settings.answerTokens };
  try {
    const fit = learns(options) ? learning(plan, options, reader, settings, job) : asItIs(reader);
    return { ...fit, dispose: () => head.dispose() };
  } catch (error) {
    head.dispose();
    throw error;
  }
}

function learning(
  plan: QaPlan,
  options: QaOptions,
  untuned: Reader,
  usual: Settings,
  job: Job,
): Fit<QaTypes> {
  const [train, validation, test] = [plan.train, plan.validation, plan.test].map((documents) =>
    markedIn(documents, plan.questions),
  );
  const tuning = answerTuning(untuned, train, options);
  const lengths = tuning.answerLengths.toSorted((a, b) => a - b);
  const answerTokens =
    options.answerTokens ??
    Math.max(usual.answerTokens, lengths[Math.floor(FITTING * lengths.length)] ?? 0);
  const reader = { ...untuned, answerTokens };
  const hasUnanswerable = train.some(({ answers }) => answers.length === 0);
  const settings: Settings = {
    ...usual,
    answerTokens,
    rankBy: hasUnanswerable || options.negatives > 0 ? 'margin' : 'strength',
    mayAbstain: options.abstain === 'auto' ? hasUnanswerable : usual.mayAbstain,
  };

  const { watched, weighed } = checksOf(validation, options);
  const validate = async (): Promise<number> => {
    const rule = { rankBy: settings.rankBy, leastMargin: settings.mayAbstain ? 0 : null };
    const found = await readAnswers(reader, watched, job.advance);
    const graded = grade(
      watched,
      found.map((candidates) => chooseAnswer(candidates, rule)),
    );
    return sum(graded, ({ f1 }) => f1) / graded.length;
  };

  const { checkpoint, adapter } = reader.encoder;
  const { layers } = checkpoint.config;
  const steps = countSteps(tuning, options);
  const stepTokens = (options.batchSize * tuning.epochTokens) / tuning.epochExamples;
  const stepWork =
    stepTokens * CHARACTERS_PER_TOKEN * stepCost(layers, adapter?.lowestLayer ?? layers);
  job.expect(
    steps * stepWork + VALIDATIONS * characters(watched) + characters([...weighed, ...test]),
  );

  const warnings = hasTaskHead(checkpoint, 'answer')
    ? []
    : [
        `${checkpoint.source.name} has never answered questions, and needs thousands to learn from; with fewer, start from ${ANSWERING_CHECKPOINT}.`,
      ];
  return {
    training: { ...tuning, steps, stepWork, ...(watched.length > 0 && { validate }), dispose() {} },
    async finish() {
      const leastMargin =
        weighed.length > 0 && !job.stopRequested
          ? fitMargin(weighed, await readAnswers(reader, weighed, job.advance))
          : 0;
      return {
        predictor: new Answerer({ ...settings, leastMargin }, reader),
        findings: {},
        warnings,
      };
    },
  };
}
