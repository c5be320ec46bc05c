/** How far the labelling has come, and whether it is time to train. */
import { count } from '../count.ts';
import { namesIn } from './filter.ts';
import { isDone, type Mode, type QueuedNote } from './queue.ts';

export interface Tally {
  readonly notes: number;
  readonly done: number;
  readonly skipped: number;
  readonly testDone: number;
  /** How often each name is used: in all notes, and in those that a model learns from. */
  readonly uses: ReadonlyMap<string, { all: number; training: number }>;
}

/** Rules of thumb, not limits: Train takes fewer. */
const ENOUGH_EACH = 8;
const ENOUGH_TESTS = 30;
const NAMED = 3;

export function tally(
  notes: readonly QueuedNote[],
  mode: Mode,
  skipped: ReadonlySet<number>,
): Tally {
  const uses = new Map<string, { all: number; training: number }>();
  const done = notes.filter((note) => isDone(note, mode));
  for (const note of done) {
    for (const name of namesIn(note, mode)) {
      const used = uses.get(name) ?? { all: 0, training: 0 };
      uses.set(name, used);
      used.all++;
      if (!note.test) used.training++;
    }
  }
  return {
    notes: notes.length,
    done: done.length,
    skipped: skipped.size - done.filter(({ position }) => skipped.has(position)).length,
    testDone: done.filter(({ test }) => test).length,
    uses,
  };
}

export function readiness(
  classes: readonly string[],
  { notes, done, skipped, testDone, uses }: Tally,
): { ready: boolean; text: string } {
  if (classes.length < 2) return { ready: false, text: 'A model needs at least two classes.' };
  const lacking = (name: string): number => ENOUGH_EACH - (uses.get(name)?.training ?? 0);
  const short = classes.filter((name) => lacking(name) > 0).sort((a, b) => lacking(b) - lacking(a));
  const others = short.length > NAMED ? ` and ${count(short.length - NAMED, 'other')}` : '';
  const named = short.slice(0, NAMED);
  // A rare class may never fill, and must not hold the user here.
  const patience = Math.min(notes - skipped, 3 * ENOUGH_EACH * classes.length);
  if (short.length > 0 && (done < patience || uses.size < 2)) {
    const needs = named.map((name) => `${name} (${lacking(name)} more)`).join(', ');
    const text = `Aim for ${ENOUGH_EACH} notes a class, besides test notes. Still short: ${needs}${others}.`;
    return { ready: false, text };
  }
  const caveat =
    short.length > 0
      ? `It has seen little of ${named.join(', ')}${others}.`
      : testDone < ENOUGH_TESTS
        ? `With ${count(testDone, 'test note')} labelled, its score will be rough.`
        : 'Results will say whether more labels would help.';
  return { ready: true, text: `You can train a model now. ${caveat}` };
}
