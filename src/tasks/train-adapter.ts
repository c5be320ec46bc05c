/** Runs the training loop as part of a job: curves and states going out, a stop coming in. */
import { isOutOfMemory } from '../tensor/faults.ts';
import { runLoop, type Observer, type Outcome } from '../train/loop.ts';
import { sizeOf, type Parameters } from '../train/optimiser.ts';
import type { TrainingOptions } from '../train/options.ts';
import type { Job } from './job.ts';
import type { RunIdentity, RunState } from './run-state.ts';
import type { Training } from './task.ts';

/** Milliseconds between readings of the loss. */
export const LOSS_INTERVAL = 1000;
/** Seconds between states, which is the most learning that a closed tab can lose. */
const STATE_INTERVAL = 5;
/** A state takes up to 16 bytes a parameter, so a large one waits longer: 1 s for this many. */
const PARAMETERS_A_SECOND = 200_000;

export async function trainAdapter(
  training: Training,
  { seed, optimiser }: TrainingOptions,
  identity: RunIdentity,
  job: Job,
): Promise<Outcome> {
  const { steps, stepWork } = training;
  const from = job.monitor.resume?.loop;
  job.report((from?.optimiser.steps ?? 0) * stepWork);
  job.enter('training');
  for (const loss of from?.losses ?? []) job.report(0, { loss: { ...loss, steps } });
  for (const score of from?.scores ?? []) job.report(0, { score });

  const keep = stateKeeper(training.parameters, job);
  let isLastStep = false;
  const observer: Observer = {
    lossInterval: LOSS_INTERVAL,
    async afterStep(step, loss) {
      isLastStep = step === steps;
      job.report(stepWork, loss && { loss: { ...loss, steps } });
      await job.advance();
      return job.stopRequested;
    },
    onScore: (score) => job.report(0, { score }),
    onState: (read) => keep(async () => ({ ...identity, steps, loop: await read() }), isLastStep),
  };
  return runLoop(training, { steps, seed, from, optimiser }, observer);
}

/** Gives a function that hands the run's state to its monitor, if it is time for another. */
export function stateKeeper(
  parameters: readonly Parameters[],
  job: Job,
): (read: () => Promise<Omit<RunState, 'seconds'>>, isLastStep?: boolean) => Promise<void> {
  const { onState } = job.monitor;
  const size = sizeOf(parameters.flatMap(({ tensors }) => tensors));
  const interval = Math.max(STATE_INTERVAL, size / PARAMETERS_A_SECOND);
  // A small state is worth keeping from the first step, and a large one only once it saves time.
  let keptAt = interval > STATE_INTERVAL ? job.seconds : -Infinity;
  return async (read, isLastStep) => {
    const wait = isLastStep && interval === STATE_INTERVAL ? 0 : interval;
    if (!onState || job.seconds - keptAt < wait) return;
    const { seconds } = job;
    const state = await read().catch((error: unknown) => {
      // With no room for a copy of the state, there may still be room to train.
      if (!isOutOfMemory(error)) throw error;
    });
    if (state) await onState({ seconds, ...state });
    keptAt = job.seconds;
  };
}
