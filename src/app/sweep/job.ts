import { Job } from '../job.svelte.ts';

/** The sweep under way. It is apart from the rest, because every screen asks after it. */
export const sweepJob = new Job();
