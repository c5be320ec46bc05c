import { SvelteMap } from 'svelte/reactivity';
import { Job } from '../job.svelte.ts';

/** Apart from the rest, so that the frame can tell of it without loading the screen. */
export const pretrainJob = new Job();

/** By name, the zips of adapted models that could not be stored and have not been downloaded. */
export const unsavedBases = new SvelteMap<string, Blob>();
