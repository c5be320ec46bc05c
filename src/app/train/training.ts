import { call } from '../connection.ts';
import { Job } from '../job.svelte.ts';
import { runs } from '../results/runs.svelte.ts';
import { go, route } from '../route.svelte.ts';
import { options } from './options.svelte.ts';

/** It outlives the Train screen, so the user may look elsewhere meanwhile. */
export const training = new Job();

export function train(overrides: Record<string, unknown> = {}): Promise<boolean> {
  const chosen = { ...options.training, ...overrides };
  return training.run(async (report) => {
    await runs.add(await call((service) => service.training.train(chosen, options.device, report)));
    if (route.screen === 'Train') go('Results');
  });
}
