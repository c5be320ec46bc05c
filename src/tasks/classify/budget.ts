/** How much work a run does by default, so that it takes minutes however many notes there are. */
import { sum } from '../../numbers.ts';
import { Random } from '../../random.ts';
import { balancedStream } from '../../train/balance.ts';
import { strataOf } from '../../train/targets.ts';
import { characters } from '../job.ts';
import type { Note } from './notes.ts';
import { CLASSIFY_METHODS, type ClassifyOptions } from './options.ts';
import { templateSettings } from './template/settings.ts';
import { hasSoftTokens } from './template/syntax.ts';

/** Roughly, in English clinical text. Only budgets, estimates and progress depend on it. */
export const CHARACTERS_PER_TOKEN = 4.3;

export function roughTokens({ text }: { text: string }): number {
  return Math.ceil(text.length / CHARACTERS_PER_TOKEN);
}

const EPOCHS = 8;
const LEAST_STEPS = 40;
/** Characters: for the adapter's steps in all, for each head, and to place a stopped run's notes. */
const MOST = { trained: 4e6, firstHead: 1e6, lastHead: 5e6, stopped: 1.5e5 };

/** The number of steps, and the notes and characters in each. */
export function schedule(
  notes: readonly Note[],
  { method, epochs, batchSize, sampleTokens }: ClassifyOptions,
): { steps: number; notes: number; characters: number } {
  const drawn = method === 'setfit' ? 2 * batchSize : batchSize;
  const sample = sampleTokens * CHARACTERS_PER_TOKEN;
  const epoch = sum(notes, ({ text }) => Math.min(sample, text.length + 1));
  return {
    steps: countSteps(notes.length, drawn, MOST.trained / epoch, epochs),
    notes: drawn,
    characters: (drawn * epoch) / notes.length,
  };
}

/** Those of the `epochs` asked for or, by default, of as many as are `affordable`, within limits. */
export function countSteps(
  notes: number,
  drawn: number,
  affordable: number,
  epochs?: number,
): number {
  const steps = Math.ceil(((epochs ?? Math.min(EPOCHS, affordable)) * notes) / drawn);
  return epochs ? steps : Math.max(LEAST_STEPS, steps);
}

/** Whether a run has anything that trains by steps, between its first head and its last. */
export function takesSteps(options: ClassifyOptions): boolean {
  if (options.method === 'template') return hasSoftTokens(templateSettings(options).parts);
  return 'rate' in CLASSIFY_METHODS[options.method];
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

/** The few that a stopped run embeds again, to know which notes are familiar to the adapted encoder. */
export function stoppedNotes(notes: readonly Note[], seed: number): number[] {
  return sampleWithin(notes, MOST.stopped, seed);
}

/** At most so many of the items, in their order. */
export function sampleOf<T>(items: readonly T[], most: number, random: Random): readonly T[] {
  if (items.length <= most) return items;
  const chosen = new Set(random.shuffled([...items.keys()]).slice(0, most));
  return items.filter((_, i) => chosen.has(i));
}

/** The indices of all the notes or, past `most` characters, of a sample as even as the labels allow. */
function sampleWithin(notes: readonly Note[], most: number, seed: number): number[] {
  const all = [...notes.keys()];
  if (characters(notes) <= most) return all;
  const stream = balancedStream(all, (i) => notes[i].label, new Random(seed));
  const labels = new Set(notes.flatMap(({ label }) => strataOf(label))).size;
  const chosen = new Set<number>();
  // The stream gives every label once before any twice, so none is left out.
  for (let left = most, drawn = 0; left > 0 || drawn < labels; drawn++) {
    const i = stream.next().value;
    if (!chosen.has(i)) left -= notes[i].text.length;
    chosen.add(i);
  }
  return [...chosen];
}
