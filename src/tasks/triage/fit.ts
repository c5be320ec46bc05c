/**
 * A triage run: the baseline, whose counts tell attention where to start; values fitted on the frozen
 * encoder under that attention; then the adapter, the attention and the values together.
 */
import { embedTexts } from '../../model/embeddings.ts';
import type { Encoder } from '../../model/encoder.ts';
import { Random } from '../../random.ts';
import { folds, FOLDS } from '../../train/folds.ts';
import { VALIDATIONS } from '../../train/loop.ts';
import { macroF1OfLogits } from '../../train/metrics.ts';
import { stepCost } from '../adapters.ts';
import { fitBaseline, requireTerms } from '../classify/baseline.ts';
import { CHARACTERS_PER_TOKEN } from '../classify/budget.ts';
import { crossValidate } from '../classify/cross-validation.ts';
import { fitScaledHead, type HeadFitter } from '../classify/head.ts';
import { characters, type Job } from '../job.ts';
import type { ClassPlan, ClassTypes } from '../classify/types.ts';
import type { Fit } from '../task.ts';
import { blankHead, type Head } from './attention.ts';
import { MOST, schedule } from './budget.ts';
import { finishRun, type Surveyed } from './finish.ts';
import { masked } from './mask.ts';
import { windowOf, type TriageOptions } from './options.ts';
import { strategyFor } from './strategies.ts';
import { logitsOf, meanState } from './summaries.ts';
import { lessonsOf, planSurvey, Syllabus, type Lesson, type Survey } from './syllabus.ts';
import { tuning } from './tuning.ts';

export async function beginFit(
  asWritten: ClassPlan,
  options: TriageOptions,
  encoder: Encoder | undefined,
  job: Job,
): Promise<Fit<ClassTypes>> {
  const plan = { ...asWritten, train: masked(asWritten.train, options.mask) };
  const { labels } = plan;
  const { seed } = options;
  const window = windowOf(options);
  const strategy = strategyFor(options, encoder?.checkpoint.tokenizer);
  const train = lessonsOf(plan.train, labels, strategy);
  const historyFolds = folds(plan.train, FOLDS, seed);
  const foldOf = train.map(({ of }) => historyFolds[of]);
  const counted = await fitBaseline(train, plan, foldOf, job.advance, { codes: true });
  const study = {
    plan: { ...plan, train },
    targets: train.map(({ target }) => target),
    foldOf,
    baseline: counted,
    seed,
    mayMix: options.blend === 'auto',
  };
  const wordings = await counted.wordings(asWritten.train);
  const run = { plan, options, strategy, train, counted, wordings, historyFolds };
  if (!encoder) {
    requireTerms(counted.baseline);
    const crossed = await crossValidate(study, job.advance);
    return { finish: () => finishRun({ ...run, crossed }, job) };
  }

  const syllabus = new Syllabus(encoder, window, counted, train, foldOf);
  const survey = (lessons: readonly Lesson[], most: number): Survey =>
    planSurvey(lessons, most, window, seed);
  const whole = survey(train, MOST.surveyed);
  // A run of the default length is too short to overfit, and a few cases would stop it by chance.
  const watched = options.epochs ? plan.validation : [];
  const check = survey(lessonsOf(watched, labels, strategy), MOST.validated);
  const { steps, tokens } = schedule(train, options);
  const { config } = encoder.checkpoint;
  const stepWork =
    CHARACTERS_PER_TOKEN * tokens * stepCost(config.layers, encoder.adapter?.lowestLayer);
  const heldOutWork = characters([...plan.validation, ...plan.test]);
  const tuningWork = steps * stepWork + VALIDATIONS * check.work + whole.work;
  job.expect(whole.work + (encoder.adapter ? tuningWork : 0) + heldOutWork);

  const blank = blankHead(labels.length, config.width, new Random(seed + 2));
  const summaries = await syllabus.survey(whole, blank, job);
  const means = summaries.map(meanState);
  const scale = means.length / means.reduce((sum, row) => sum + Math.hypot(...row), Number.EPSILON);
  const scaled = means.map((row) => row.map((value) => value * scale));
  const names = await embedTexts(encoder, labels);
  const fit: HeadFitter = (rows, truth) => fitScaledHead({ rows, truth, names }, false);
  const notes = whole.lessons.map(({ id }) => Number(id));
  const rows: Float32Array[] = [];
  notes.forEach((note, i) => (rows[note] = scaled[i]));
  const crossed = await crossValidate({ ...study, frozen: { notes, rows, fit } }, job.advance);
  const targetsOf = ({ lessons }: Survey): number[] => lessons.map(({ target }) => target);
  const start = { ...blank, ...fit(scaled, targetsOf(whole)), scale };

  const finish = (head: Head, surveyed: Surveyed): ReturnType<Fit<ClassTypes>['finish']> => {
    const attention = { encoder, window, head, priors: syllabus.priors };
    const crossedLessons = whole.lessons;
    return finishRun({ ...run, crossed, encoded: { attention, surveyed, crossedLessons } }, job);
  };
  if (!encoder.adapter) {
    return { finish: () => finish(start, { lessons: whole.lessons, summaries }) };
  }

  const tuner = tuning(encoder, train, syllabus, start, options, job.advance);
  const validate = async (): Promise<number> => {
    const read = await syllabus.survey(check, await tuner.head(), job);
    return macroF1OfLogits(targetsOf(check), read.map(logitsOf));
  };
  return {
    training: { ...tuner, steps, stepWork, ...(check.lessons.length > 0 && { validate }) },
    async finish() {
      const last = job.stopRequested ? survey(train, MOST.stopped) : whole;
      job.expect(last.work + heldOutWork);
      const head = await tuner.head();
      return finish(head, { ...last, summaries: await syllabus.survey(last, head, job) });
    },
  };
}
