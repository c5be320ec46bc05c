/** Suggests labels and an order from embeddings, with those that have arrived so far. */
import { fitHead, headLogits } from '../tasks/classify/head.ts';
import { FOLDS } from '../train/folds.ts';
import { chosenLabels, probabilitiesOf } from '../train/targets.ts';
import { herd } from './herding.ts';

/** What the suggester may know of a project. Notes are named by position, and none is a test note. */
export interface Lesson {
  readonly classes: readonly string[];
  readonly several: boolean;
  /** Each note's indices into `classes`. */
  readonly labelled: ReadonlyMap<number, readonly number[]>;
  /** Unlabelled notes to choose among. */
  readonly pool: readonly number[];
  /** The note on screen, if it has no label yet. */
  readonly shown?: number;
  /** The user is waiting to see which labels the model disagrees with. */
  readonly check: boolean;
}

export type Answers = ReadonlyMap<number, readonly string[]>;

export interface Advice {
  /** The front of the queue. */
  readonly order: readonly number[];
  readonly answers: Answers;
  /** What the answers were chosen among, as `choicesOf` gives it. */
  readonly choices: string;
}

export function choicesOf({ classes, several }: Pick<Lesson, 'classes' | 'several'>): string {
  return JSON.stringify([classes, several]);
}

/** Past this a head takes too long to refit, so the order goes by diversity alone. */
export const MAX_CLASSES = 100;
/** Characters of a note that are embedded, so that no note holds up the engine for long. */
export const EXCERPT = 20_000;
const REFRESH_LABELS = 5;
/** Among more labelled notes than this, doubt alone keeps the picks away from them. */
const MAX_COVERED = 400;

export class Suggester {
  /** By a note's position, or a class's name. */
  readonly vectors = new Map<number | string, Float32Array>();
  private last?: Lesson;

  /** What is still to be embedded, the most needed first. */
  missing({ classes, labelled, pool, shown, check }: Lesson): (number | string)[] {
    const taught = [...labelled.keys()];
    // Neither the labelled notes nor the others are of much use alone.
    const notes = check
      ? [...taught, ...pool]
      : [
          ...pool.flatMap((each, i) => [each, ...taught.slice(i, i + 1)]),
          ...taught.slice(pool.length),
        ];
    const names = classes.length > MAX_CLASSES ? [] : classes;
    return [...names, ...(shown === undefined ? [] : [shown]), ...notes].filter(
      (key) => !this.vectors.has(key),
    );
  }

  /** Undefined if too little has changed since the last advice. */
  advise(whole: Lesson): Advice | undefined {
    const lesson = this.embeddedPart(whole);
    if (this.last && !isDue(this.last, lesson, this.missing(whole).length === 0)) return undefined;
    this.last = lesson;

    const { classes, several, labelled, pool, shown } = lesson;
    const onScreen = shown === undefined ? [] : [shown];
    const answers = new Map<number, string[]>();
    const doubts = new Map<number, number>();
    if (canSuggest(lesson)) {
      const read = this.fit(lesson);
      for (const position of [...onScreen, ...pool]) {
        const probabilities = read(position);
        answers.set(
          position,
          chosenLabels(probabilities, several).map((i) => classes[i]),
        );
        doubts.set(position, doubtOf(probabilities, several));
      }
    }
    const order = herd(
      pool.map(this.vector),
      pool.map((position) => doubts.get(position) ?? 1),
      [...onScreen, ...labelled.keys()].slice(0, MAX_COVERED).map(this.vector),
    );
    return { order: order.map((i) => pool[i]), answers, choices: choicesOf(lesson) };
  }

  /** What a head that has not seen a labelled note would call it, where that differs from its label. */
  async disagreements(whole: Lesson, pause: () => Promise<void>): Promise<Answers> {
    const lesson = this.embeddedPart(whole);
    const answers = new Map<number, string[]>();
    for (let fold = 0; fold < FOLDS; fold++) {
      const notes = [...lesson.labelled];
      const seen = { ...lesson, labelled: new Map(notes.filter((_, i) => i % FOLDS !== fold)) };
      if (!canSuggest(seen)) continue;
      const read = this.fit(seen);
      for (const [position, own] of notes.filter((_, i) => i % FOLDS === fold)) {
        const chosen = chosenLabels(read(position), lesson.several);
        if (String(chosen) !== String(own))
          answers.set(
            position,
            chosen.map((i) => lesson.classes[i]),
          );
      }
      await pause();
    }
    return answers;
  }

  private readonly vector = (key: number | string): Float32Array =>
    this.vectors.get(key) as Float32Array;

  /** @returns a function from a note to each class's probability */
  private fit({ classes, several, labelled }: Lesson): (position: number) => Float64Array {
    const head = fitHead({
      rows: [...labelled.keys()].map(this.vector),
      truth: [...labelled.values()].map((labels) => (several ? labels : labels[0])),
      names: classes.map(this.vector),
    });
    return (position) => probabilitiesOf(headLogits(head, this.vector(position)), several);
  }

  private embeddedPart(lesson: Lesson): Lesson {
    const has = (key: number | string = ''): boolean => this.vectors.has(key);
    return {
      ...lesson,
      classes: lesson.classes.every(has) ? lesson.classes : [],
      labelled: new Map([...lesson.labelled].filter(([position]) => has(position))),
      pool: lesson.pool.filter(has),
      shown: has(lesson.shown) ? lesson.shown : undefined,
    };
  }
}

/** Names alone can say which class is nearest, but not how many apply. */
function canSuggest({ classes, several, labelled }: Lesson): boolean {
  return several ? classes.length > 0 && labelled.size > 0 : classes.length > 1;
}

/** One less the lead of the answer over its nearest rival. */
function doubtOf(probabilities: Float64Array, several: boolean): number {
  if (several) return Math.max(...probabilities.map((p) => 1 - Math.abs(2 * p - 1)));
  const [first, second] = probabilities.toSorted().reverse();
  return 1 - (first - second);
}

/** A refresh follows every label at first, and every fifth from 50 labels on. */
function isDue(last: Lesson, now: Lesson, complete: boolean): boolean {
  if (choicesOf(last) !== choicesOf(now)) return true;

  const known = new Set([...last.pool, ...last.labelled.keys(), last.shown]);
  if (now.shown !== undefined && !known.has(now.shown)) return true;
  const arrived = [...now.pool, ...now.labelled.keys()].filter((each) => !known.has(each)).length;
  if (arrived > (complete ? REFRESH_LABELS : known.size / 4)) return true;

  const changed = [...new Set([...last.labelled.keys(), ...now.labelled.keys()])].filter(
    (each) => known.has(each) && String(last.labelled.get(each)) !== String(now.labelled.get(each)),
  );
  return (
    changed.length >= Math.max(1, Math.min(Math.floor(now.labelled.size / 10), REFRESH_LABELS))
  );
}
