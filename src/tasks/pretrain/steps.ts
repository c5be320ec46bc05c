/** The training part of a run: a new head's warm-up, and then the steps. */
import * as tf from '@tensorflow/tfjs';
import type { Adapter } from '../../model/adapter.ts';
import type { Checkpoint } from '../../model/checkpoint.ts';
import { UserError } from '../../errors.ts';
import { mix, Random } from '../../random.ts';
import { batchShare, batchTokens } from '../../tensor/device.ts';
import { runLoop, type LoopState, type StreamedObjective } from '../../train/loop.ts';
import type { Parameters } from '../../train/optimiser.ts';
import type { Job } from '../job.ts';
import type { RunIdentity, RunState } from '../run-state.ts';
import { LOSS_INTERVAL, stateKeeper } from '../train-adapter.ts';
import type { Corpus, Visit } from './corpus.ts';
import type { TunedHead } from './head.ts';
import {
  categoryLoss,
  cutStep,
  objectiveOf,
  spanContrast,
  type Extra,
  type Learner,
  type Part,
} from './losses.ts';
import {
  batchSizeOf,
  OBJECTIVES,
  PRETRAIN_METHODS,
  tokensANote,
  type PretrainSettings,
} from './options.ts';
import { spansOf, windowOf, type Passage } from './passages.ts';
import { rateAt, replan } from './schedule.ts';
import type { Survey } from './survey.ts';
import type { PretrainReport, Rounding } from './types.ts';

const EPOCHS = 3;
const CHARACTERS_A_TOKEN = 4;
const HEAD_RATES = { warmUp: 3e-3, new: 1e-3, own: 1e-4 };
/** What a contrastive step may keep for its backward pass. A larger one is read twice, in pieces. */
const TAPE_BYTES = 2 ** 30;

export interface Setup {
  readonly checkpoint: Checkpoint;
  readonly head: TunedHead;
  readonly survey: Survey;
  readonly corpus: Corpus;
  readonly settings: PretrainSettings;
  readonly identity: RunIdentity;
  readonly job: Job;
  /** The most seconds that the run may take. May be infinite. */
  readonly limit: number;
}

/** What is measured before the steps, and so is kept with them. */
export interface Opening {
  /** Of each held-out passage. */
  readonly losses: readonly number[];
  readonly rounding?: Rounding;
  /** When the steps began. */
  readonly at: number;
  /** How many seconds to leave for what follows them. */
  readonly reserve: number;
}

/** Without an opening, it is that of a head's warm-up. */
export interface PretrainState extends RunState {
  readonly opening?: Opening;
}

/** Trains the head alone, so that its first, wild gradients do not reach the model. */
export async function warmUpHead(setup: Setup, from?: LoopState): Promise<void> {
  const { checkpoint, head, settings, identity, job, limit } = setup;
  const { headSteps: steps, seed, window } = settings;
  const parameters = [headParameters(head, HEAD_RATES.warmUp)];
  const keep = stateKeeper(parameters, job);
  const objective = streamed(
    setup,
    { encoder: { checkpoint }, head },
    parameters,
    (visit, random) => [windowOf(checkpoint, visit, window, random)],
  );
  await runLoop(
    objective,
    { steps, seed, from },
    {
      lossInterval: LOSS_INTERVAL,
      async afterStep(step) {
        job.reach(job.seconds / limit, { warmUp: { step, steps } });
        await job.advance();
        if (job.seconds < limit) return false;
        throw new UserError(
          `The time ran out while a language head for ${checkpoint.source.name} was warming up; allow more minutes or fewer head steps, or choose a model that has one.`,
        );
      },
      onState: (read) => keep(async () => ({ ...identity, steps, loop: await read() })),
    },
  );
}

export async function takeSteps(
  setup: Setup,
  adapter: Adapter,
  opening: Opening,
  from?: PretrainState,
): Promise<Pick<PretrainReport, 'steps' | 'losses' | 'ending'>> {
  const { checkpoint, head, settings, identity, job, limit } = setup;
  const { objective: name, method, span, window, seed, optimiser } = settings;
  const extra = extraOf(setup);
  const rate = settings.learningRate ?? PRETRAIN_METHODS[method].rate;
  const parameters = [
    { tensors: Object.values(adapter.tensors), rate, decay: 0.01 },
    headParameters(head, head.isNew ? HEAD_RATES.new : HEAD_RATES.own),
    ...(extra ? [extra.parameters] : []),
  ];
  const learner = { encoder: { checkpoint, adapter }, head, extra };
  const objective = streamed(setup, learner, parameters, (visit, random) =>
    name === 'declutr'
      ? spansOf(checkpoint, visit, span, random)
      : [windowOf(checkpoint, visit, window, random)],
  );

  let steps = from?.steps ?? mostSteps(setup);
  let taken = from?.loop.optimiser.steps ?? 0;
  const deadline = limit - opening.reserve;
  const keep = stateKeeper(parameters, job);
  job.enter('training');
  for (const loss of from?.loop.losses ?? []) job.report(0, { loss: { ...loss, steps } });
  try {
    const { losses } = await runLoop(
      objective,
      {
        steps,
        seed,
        optimiser,
        from: from?.loop,
        share: (step) => rateAt(step, steps),
        budget: extra?.compares && method === 'lora' ? tapeTokens(checkpoint) : undefined,
      },
      {
        lossInterval: LOSS_INTERVAL,
        async afterStep(step, loss) {
          taken = step;
          const spent = job.seconds - opening.at;
          steps = replan(steps, step, spent, deadline - job.seconds);
          const expected = Math.min(steps, Math.ceil((step * (deadline - opening.at)) / spent));
          job.reach(job.seconds / (opening.at + (spent * expected) / step + opening.reserve));
          job.report(0, loss && { loss: { ...loss, steps: Math.max(step, expected) } });
          await job.advance();
          return step >= steps || job.stopRequested || job.seconds + spent / step > deadline;
        },
        onState: (read) => keep(async () => ({ ...identity, steps, opening, loop: await read() })),
      },
    );
    const early = job.stopRequested ? 'stopped' : 'out-of-time';
    return { steps: taken, losses, ending: taken < steps ? early : 'finished' };
  } finally {
    tf.dispose([...(extra?.parameters.tensors ?? [])]);
  }
}

/** A step's notes, spans and masks depend only on the seed and the step's number. */
function streamed(
  { corpus, settings }: Setup,
  learner: Learner,
  parameters: readonly Parameters[],
  draw: (visit: Visit, random: Random) => Passage[],
): StreamedObjective<Part> {
  const size = batchSizeOf(settings);
  return {
    ...objectiveOf(learner),
    parameters,
    async batchAt(step) {
      const random = new Random(mix(~settings.seed) + step);
      const visits = await corpus.visits((step - 1) * size, size);
      const passages = visits.flatMap((visit) => draw(visit, random));
      return cutStep(learner, passages);
    },
  };
}

function extraOf({ settings, survey, checkpoint }: Setup): Extra | undefined {
  const { objective, weight = OBJECTIVES[objective].weight } = settings;
  if (objective === 'mlm') return undefined;
  if (objective === 'declutr') return spanContrast(weight);
  return categoryLoss(weight, survey.categories, checkpoint.config.width);
}

function headParameters({ tuned }: TunedHead, rate: number): Parameters {
  return { tensors: Object.values(tuned.tensors), rate, decay: 0 };
}

/** An epoch reads about as many tokens as the notes have, and each note at least once. */
function mostSteps({ settings, survey: { train } }: Setup): number {
  const tokens = train.reduce((sum, { length }) => sum + length, 0) / CHARACTERS_A_TOKEN;
  const visits = Math.max(train.length, tokens / tokensANote(settings));
  return (
    settings.steps ?? Math.ceil(((settings.epochs ?? EPOCHS) * visits) / batchSizeOf(settings))
  );
}

function tapeTokens({ config: { layers, width, inner } }: Checkpoint): number {
  return Math.max(
    batchTokens(),
    (batchShare() * TAPE_BYTES) / (4 * layers * (10 * width + 2 * inner)),
  );
}
