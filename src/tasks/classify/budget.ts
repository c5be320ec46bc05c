/** How much work a run does by default, so that it takes minutes however many notes there are. */
import { Random } from '../../random.ts';
import { balancedStream } from '../../train/balance.ts';
import { characters } from '../job.ts';
import type { ClassifyOptions } from './options.ts';
import type { Note } from './tuning.ts';

/** Roughly, in English clinical text. Only budgets, estimates and progress depend on it. */
export const CHARACTERS_PER_TOKEN = 4.3;
const EPOCHS = 8;
const LEAST_STEPS = 40;
/** Characters: for the adapter's steps in all, for the starting head, and for the final one. */
const MOST = { trained: 4e6, firstHead: 1e6, lastHead: 5e6 };

/** The number of steps, and the characters in each. */
export function schedule(
  notes: readonly Note[],
  { epochs, batchSize, sampleTokens }: ClassifyOptions,
): { steps: number; characters: number } {
  const sample = sampleTokens * CHARACTERS_PER_TOKEN;
  const epoch = notes.reduce((sum, { text }) => sum + Math.min(sample, text.length + 1), 0);
  const passes = epochs ?? Math.min(EPOCHS, MOST.trained / epoch);
  const steps = Math.ceil((passes * notes.length) / batchSize);
  return {
    steps: epochs ? steps : Math.max(LEAST_STEPS, steps),
    characters: (batchSize * epoch) / notes.length,
  };
}

/** The indices of the notes that each head is fitted on. With no adapter, there is only the first. */
export function headNotes(
  notes: readonly Note[],
  adapts: boolean,
  seed: number,
): { first: number[]; last: number[] } {
  return {
    first: sampleWithin(notes, adapts ? MOST.firstHead : Infinity, seed),
    last: adapts ? sampleWithin(notes, MOST.lastHead, seed) : [],
  };
}

/** The indices of all the notes or, past `most` characters, of a sample as even as the labels allow. */
function sampleWithin(notes: readonly Note[], most: number, seed: number): number[] {
  const all = [...notes.keys()];
  if (characters(notes) <= most) return all;
  const stream = balancedStream(all, (i) => notes[i].label, new Random(seed));
  const labels = new Set(notes.map(({ label }) => label)).size;
  const chosen = new Set<number>();
  // The stream gives every label once before any twice, so none is left out.
  for (let left = most; left > 0 || chosen.size < labels;) {
    const i = stream.next().value;
    if (!chosen.has(i)) left -= notes[i].text.length;
    chosen.add(i);
  }
  return [...chosen];
}
