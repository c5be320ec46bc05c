/** The end of a triage run: what is set on cases that the model has not learned from, and its findings. */
import { Random } from '../../random.ts';
import { fitTemperature } from '../../train/calibration.ts';
import { softmax } from '../../train/logistic-math.ts';
import { ownerOf } from '../classify/baseline-terms.ts';
import type { FittedBaseline } from '../classify/baseline.ts';
import { blended, chooseBlend, type Blend, type HeldOut as ViewRead } from '../classify/blend.ts';
import type { CrossValidation } from '../classify/cross-validation.ts';
import { sampleOf } from '../classify/budget.ts';
import { fitFamiliarity, type Placed } from '../classify/familiarity.ts';
import type { Wording } from '../classify/words.ts';
import type { Job } from '../job.ts';
import type { ClassPlan, ClassTypes } from '../classify/types.ts';
import type { Fitted } from '../task.ts';
import { plausibleFloor } from './conformal.ts';
import type { TriageOptions } from './options.ts';
import { embeddingOf, Reader, strengthOf, type Attention, type Read } from './reader.ts';
import { findShortcuts } from './shortcuts.ts';
import type { Strategy } from './strategies.ts';
import type { Summary } from './summaries.ts';
import { byHistory, type Lesson } from './syllabus.ts';
import { placeOf, Triager } from './triager.ts';

/** With fewer validation cases, coverage varies by over 2 points, so cross-validated ones join them. */
const ENOUGH_TO_CALIBRATE = 250;
/** In validation cases, when the blend is chosen. */
const CROSS_VALIDATION_WORTH = 75;
const MOST_CASES = 2000;

export interface Surveyed {
  readonly lessons: readonly Lesson[];
  readonly summaries: readonly Summary[];
}

export interface Learned {
  readonly plan: ClassPlan;
  readonly options: TriageOptions;
  readonly strategy: Strategy;
  readonly train: readonly Lesson[];
  readonly historyFolds: readonly number[];
  readonly counted: FittedBaseline;
  /** Of whole, unmasked histories, which is how new ones come. */
  readonly wordings: readonly Wording[];
  /** Of the lessons, before any adapter had trained. */
  readonly crossed: CrossValidation;
  /** Absent for the baseline method. */
  readonly encoded?: {
    readonly attention: Attention;
    /** By the finished model. */
    readonly surveyed: Surveyed;
    /** Those that `crossed` read with the encoder, rather than with the baseline alone. */
    readonly crossedLessons: readonly Lesson[];
  };
}

/** A history, by a model that did not see its label. */
interface HeldOut {
  readonly id: string;
  readonly target: number;
  readonly logits: Float32Array;
}

export async function finishRun(run: Learned, job: Job): Promise<Fitted<ClassTypes>> {
  const { plan, options, strategy, train, counted, crossed, encoded } = run;
  const { labels } = plan;
  const { coverage } = options;
  const targetOf = ({ label = '' }: { label?: string }): number => labels.indexOf(label);
  const reader = new Reader(strategy, counted.baseline, encoded?.attention);
  const unseen: Read[] = [];
  for await (const read of reader.read(plan.validation, job)) {
    unseen.push({ ...read, views: read.views.map((view) => ({ ...view, summaries: [] })) });
  }

  const views = unseen.flatMap(({ history, views: own }) =>
    own.map((view) => ({ ...view, label: targetOf(history) })),
  );
  const blend = encoded?.attention.encoder.adapter ? tunedBlend(run, views) : crossed.blend;
  const validated = unseen.map(({ history, views: own }): HeldOut => {
    const logits = own.map((view) => blended(blend, view.transformer, view.baseline));
    return { id: history.id, target: targetOf(history), logits: strategy.combine(logits) };
  });
  const standIns = crossValidated(run, encoded?.crossedLessons ?? train);
  const heldOut = [...validated, ...(validated.length < ENOUGH_TO_CALIBRATE ? standIns : [])];
  const multiplier = fitTemperature(
    heldOut.map(({ logits }) => logits),
    heldOut.map(({ target }) => target),
  );
  const probabilitiesOf = ({ logits }: HeldOut): number[] => [...softmax(logits, multiplier)];
  const floor = plausibleFloor(
    heldOut.map((own) => probabilitiesOf(own)[own.target]),
    coverage,
  );

  const placed = encoded ? embedded(run, encoded.surveyed) : [];
  const familiarity = fitFamiliarity(
    run.wordings,
    placed,
    encoded?.attention.encoder.adapter && {
      head: encoded.attention.head,
      heldOut: unseen,
    },
  );
  const parts = { labels, reader, blend, familiarity, multiplier, floor, coverage };
  const predictor = new Triager(parts);
  const cases: { id: string; target: number; embedding: number[] }[] = encoded
    ? placed.map((own) => ({ ...own, embedding: placeOf(own.embedding, []) }))
    : standIns.map((own) => ({
        ...own,
        embedding: placeOf(new Float32Array(), probabilitiesOf(own)),
      }));
  const findings = {
    crossValidated: [...crossValidated(run, train), ...validated].map((own) => ({
      id: own.id,
      probabilities: probabilitiesOf(own),
    })),
    // A vote's curve would count notes, and score them one by one.
    curve: train.length === plan.train.length ? crossed.curve : [],
    cases: sampleOf(cases, MOST_CASES, new Random(0)).map(({ id, target, embedding }) => ({
      id,
      label: labels[target],
      embedding,
    })),
    shortcuts: await findShortcuts(plan, predictor, job),
  };
  return { predictor, findings };
}

/** Validation knows the tuned encoder, but has few cases; cross-validation knows only the frozen one. */
function tunedBlend({ plan, options, crossed }: Learned, views: readonly ViewRead[]): Blend {
  if (views.length === 0) return crossed.blend;
  const own = chooseBlend(sampleOf(views, MOST_CASES, new Random(0)), options.blend === 'auto');
  const share = plan.validation.length / (plan.validation.length + CROSS_VALIDATION_WORTH);
  const mix = (half: 'transformer' | 'baseline'): number =>
    share * own[half] + (1 - share) * crossed.blend[half];
  return { transformer: mix('transformer'), baseline: mix('baseline') };
}

/** The histories of these lessons. A very large set has readings for only some. */
function crossValidated(
  { plan, strategy, crossed }: Learned,
  lessons: readonly Lesson[],
): HeldOut[] {
  const readings = new Map(crossed.readings.map(({ id, probabilities }) => [id, probabilities]));
  return byHistory(lessons).flatMap((group, of) => {
    const read = group.map((i) => readings.get(lessons[i].id)).filter((own) => own !== undefined);
    if (read.length === 0) return [];
    const logits = read.map((own) => Float32Array.from(own, (p) => Math.log(p + Number.EPSILON)));
    const { target } = lessons[group[0]];
    return { id: plan.train[of].id, target, logits: strategy.combine(logits) };
  });
}

function embedded(
  { plan, historyFolds, counted }: Learned,
  { lessons, summaries }: Surveyed,
): (Placed & { id: string; target: number })[] {
  return byHistory(lessons).flatMap((group, of) => ({
    id: plan.train[of].id,
    target: lessons[group[0]].target,
    embedding: embeddingOf(group.map((i) => summaries[i])),
    strength: strengthOf(group.map((i) => counted.outOfFold[Number(lessons[i].id)])),
    owner: ownerOf(plan.train[of]),
    fold: historyFolds[of],
  }));
}
