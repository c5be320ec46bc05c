import { Job } from '../job.svelte.ts';

/** Apart from the rest, so that the frame can tell of it without loading the screen. */
export const pretrainJob = new Job();
