/** Runs the training loop as part of a job: curves and states going out, a stop coming in. */
import { runLoop, type Observer, type Outcome } from '../train/loop.ts';
import type { Job } from './job.ts';
import type { RunIdentity } from './run-state.ts';
import type { Training } from './task.ts';

/** Milliseconds between readings of the loss. */
const LOSS_INTERVAL = 1000;
/** Seconds between states, which is the most learning that a closed tab can lose. */
const STATE_INTERVAL = 5;

export async function trainAdapter(
  training: Training,
  seed: number,
  identity: RunIdentity,
  job: Job,
): Promise<Outcome> {
  const { steps, stepWork } = training;
  const { onState, resume } = job.monitor;
  const from = resume?.loop;
  job.report((from?.optimiser.steps ?? 0) * stepWork);
  job.enter('training');
  for (const loss of from?.losses ?? []) job.report(0, { loss: { ...loss, steps } });
  for (const score of from?.scores ?? []) job.report(0, { score });

  let keptAt = -Infinity;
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
    async onState(read) {
      if (!onState || (job.seconds - keptAt < STATE_INTERVAL && !isLastStep)) return;
      await onState({ ...identity, seconds: job.seconds, steps, loop: await read() });
      keptAt = job.seconds;
    },
  };
  return runLoop(training, { steps, seed, from }, observer);
}
