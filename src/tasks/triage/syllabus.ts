/** The training cases as the model is shown them, cut into segments when they are needed. */
import type { Document } from '../../data/document.ts';
import type { Encoder } from '../../model/encoder.ts';
import { Random } from '../../random.ts';
import { ownerOf } from '../classify/baseline-terms.ts';
import type { FittedBaseline } from '../classify/baseline.ts';
import { CHARACTERS_PER_TOKEN, roughTokens } from '../classify/budget.ts';
import type { Job } from '../job.ts';
import type { Head } from './attention.ts';
import { LEAST_SURVEYED } from './budget.ts';
import { Memo } from '../memo.ts';
import { salienceOf, termPriors } from './salience.ts';
import { cutSegments, drawSegments, tokensOf, type Salience, type Segment } from './segments.ts';
import type { Strategy, View } from './strategies.ts';
import { summarise, type Request, type Summary } from './summaries.ts';

/** Tokens of segments that are kept between draws. */
const REMEMBERED = 4e6;

/** A view with its history's label. Its `id` is its number among the lessons. */
export interface Lesson extends View, Omit<Document, 'text'> {
  /** The number of its history. */
  readonly of: number;
  readonly target: number;
}

export function lessonsOf(
  histories: readonly Document[],
  labels: readonly string[],
  strategy: Strategy,
): Lesson[] {
  return histories
    .flatMap((history, of) => {
      const { label = '' } = history;
      const shared = { of, label, target: labels.indexOf(label), patient: ownerOf(history) };
      return strategy.views(history).map((view) => ({ ...view, ...shared }));
    })
    .map((lesson, i) => ({ ...lesson, id: String(i) }));
}

/** Each history's lessons, by their places in `lessons`. A history with none is a hole. */
export function byHistory(lessons: readonly Lesson[]): number[][] {
  const groups: number[][] = [];
  lessons.forEach(({ of }, i) => (groups[of] ??= []).push(i));
  return groups;
}

/** The lessons of some histories, and how many tokens of each to read. */
export interface Survey {
  readonly lessons: readonly Lesson[];
  readonly tokens: number;
  readonly work: number;
}

/** Within `most` tokens: all of every history, or else the best of each, or of a sample of them. */
export function planSurvey(
  lessons: readonly Lesson[],
  most: number,
  window: number,
  seed: number,
): Survey {
  const cost = (some: readonly Lesson[], tokens: number): number =>
    some.reduce((sum, lesson) => sum + Math.min(tokens, roughTokens(lesson)), 0);
  let tokens = Math.max(LEAST_SURVEYED, window);
  while (tokens < most && cost(lessons, 1.25 * tokens) <= most) tokens *= 1.25;
  const chosen: Lesson[][] = [];
  let total = 0;
  for (const group of new Random(seed).shuffled(byHistory(lessons))) {
    if (total >= most) break;
    chosen.push(group.map((i) => lessons[i]));
    total += cost(chosen[chosen.length - 1], tokens);
  }
  return { lessons: chosen.flat(), tokens, work: CHARACTERS_PER_TOKEN * total };
}

export class Syllabus {
  /** From every training case: for those that the model has not seen. */
  readonly priors: Float32Array;
  private readonly saliences = new Map<Lesson, Salience>();
  private readonly memo = new Memo<Lesson, Segment[]>(REMEMBERED);

  /**
   * A training case's prior comes from the other folds. With its own label in it, the prior would
   * point at the answer, as it never will for a new case.
   */
  constructor(
    private readonly encoder: Encoder,
    private readonly window: number,
    private readonly counted: FittedBaseline,
    train: readonly Lesson[],
    foldOf: readonly number[],
  ) {
    const all = [...train.keys()];
    this.priors = termPriors(counted, all);
    for (const fold of new Set(foldOf)) {
      const others = all.filter((i) => foldOf[i] !== fold);
      const salience = salienceOf(counted.baseline, termPriors(counted, others));
      for (const i of all) if (foldOf[i] === fold) this.saliences.set(train[i], salience);
    }
  }

  segments(lesson: Lesson): Segment[] {
    const known = this.memo.get(lesson);
    if (known) return known;
    const salience = this.saliences.get(lesson) ?? salienceOf(this.counted.baseline, this.priors);
    const segments = lesson.stretches.flatMap(({ text }) =>
      cutSegments(this.encoder, text, this.window, salience),
    );
    return this.memo.set(lesson, segments, tokensOf(segments));
  }

  survey({ lessons, tokens, work }: Survey, head: Head, job: Job): Promise<Summary[]> {
    const segmentsOf = (lesson: Lesson): Segment[] => this.segments(lesson);
    function* requests(): Generator<Request> {
      for (const lesson of lessons) {
        yield { segments: drawSegments(segmentsOf(lesson), tokens), work: work / lessons.length };
      }
    }
    return summarise(this.encoder, head, requests(), job.advance);
  }
}
