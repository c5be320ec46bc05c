/** Which note comes next, and which notes the suggester may learn from and choose among. */
import { labelsOf, type Document } from '../data/document.ts';
import { Random } from '../random.ts';
import type { Lesson } from './suggester.ts';

export interface QueuedNote extends Document {
  readonly position: number;
  readonly test: boolean;
  readonly edited: boolean;
}

/** What is being labelled: the note as a whole, or stretches of its text. */
export type Mode = 'classes' | 'spans';

/** One label in this many goes to a test note, while any is left. */
const TEST_EVERY = 5;
/** Of labelled notes, and of unlabelled ones. It bounds the embedding and every refresh. */
export const POOL = 2000;

export function isDone(note: Document, mode: Mode): boolean {
  return (mode === 'spans' ? note.spans : labelsOf(note)) !== undefined;
}

export class Queue {
  private shuffled: number[] = [];

  /** @param notes may change and grow afterwards */
  constructor(private readonly notes: readonly QueuedNote[]) {}

  /** @param order the suggested one. After it, and for test notes, the order is random. */
  next(mode: Mode, skipped: ReadonlySet<number>, order: readonly number[]): number | undefined {
    const isOpen = (note: QueuedNote): boolean =>
      !isDone(note, mode) && !skipped.has(note.position);
    const first = (positions: readonly number[], test: boolean): number | undefined =>
      positions.find((at) => this.notes[at].test === test && isOpen(this.notes[at]));
    const dealt = this.notes.filter((note) => !isOpen(note));
    const testIsDue =
      (dealt.filter(({ test }) => test).length + 1) * TEST_EVERY <= dealt.length + 1;
    const test = first(this.random(), true);
    const training = first(order, false) ?? first(this.random(), false);
    return testIsDue ? (test ?? training) : (training ?? test);
  }

  lesson(
    classes: readonly string[],
    skipped: ReadonlySet<number>,
    shown?: number,
  ): Pick<Lesson, 'labelled' | 'pool' | 'shown'> {
    const training = this.random()
      .map((position) => this.notes[position])
      .filter(({ test }) => !test);
    const done = training.filter(labelsOf);
    const indexOf = new Map(classes.map((name, index) => [name, index]));
    const indices = (note: Document): number[] =>
      (labelsOf(note) ?? []).flatMap((name) => indexOf.get(name) ?? []).sort((a, b) => a - b);
    const open = training.filter((note) => !labelsOf(note)).map(({ position }) => position);
    return {
      labelled: new Map(
        // The user's own labels are the last to be left out.
        [...done.filter(({ edited }) => edited), ...done.filter(({ edited }) => !edited)]
          .slice(0, POOL)
          .map((note) => [note.position, indices(note)]),
      ),
      pool: open.filter((each) => each !== shown && !skipped.has(each)).slice(0, POOL),
      shown: open.find((each) => each === shown),
    };
  }

  /** Each note keeps its draw, so that notes added later do not reshuffle the pool. */
  private random(): readonly number[] {
    if (this.shuffled.length !== this.notes.length) {
      const random = new Random(0);
      const draws = this.notes.map(() => random.bits());
      this.shuffled = [...draws.keys()].sort((a, b) => draws[a] - draws[b]);
    }
    return this.shuffled;
  }
}
