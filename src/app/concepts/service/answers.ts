/** The spans that a run's model has found in a project's notes, kept so that it reads each once. */
import type { Span } from '../../../data/annotations/types.ts';
import { findingsOf } from '../../../store/findings.ts';
import { Cache } from '../../../store/part.ts';
import type { Shelf, ShelfChange } from '../../../store/shelf.ts';

/** A prediction, whose id is its note's position. */
export interface Found {
  readonly id: string;
  readonly spans: readonly Span[];
}

/** What a model found in a note, and the types of the lexicon's marks that join it. */
export interface Reading {
  readonly spans: readonly Span[];
  readonly joined: readonly string[];
}

/** By position. Undefined for a note that the model has yet to read. */
export interface Readings {
  get(position: number): Reading | undefined;
}

type Answer = [position: number, spans: Span[]];

/** The project's own cues and lexicons give the flags and the codes, as they are at the time. */
function answerOf({ id, spans }: Found): Answer {
  return [Number(id), spans.map(({ start, end, label }) => ({ start, end, label }))];
}

/** In pieces, under their run's id. */
const ANSWERS = new Cache<Answer[]>('concept answers');

export function removeAnswers(run: string): ShelfChange {
  return ANSWERS.remove(undefined, `${run}/`);
}

export class Answers {
  private readonly views = new Map<string, Readings>();

  private constructor(
    private readonly shelf: Shelf,
    private readonly run: string,
    private readonly spans: Map<number, Span[]>,
  ) {}

  static async open(shelf: Shelf, run: string): Promise<Answers> {
    const pieces = await ANSWERS.all(shelf, `${run}/`);
    // The run read the test notes when it was scored.
    const findings = await findingsOf(shelf, run, 'concepts');
    const scored = findings?.test.map(({ id, predicted }) => answerOf({ id, spans: predicted }));
    const all = [...(scored ?? []), ...pieces.flatMap(([, piece]) => piece)];
    return new Answers(shelf, run, new Map(all));
  }

  has(position: number): boolean {
    return this.spans.has(position);
  }

  /** The same object for the same types, so that what was counted from it can be kept. */
  joinedBy(joined: readonly string[]): Readings {
    const key = JSON.stringify(joined);
    const view = this.views.get(key) ?? {
      get: (position) => {
        const spans = this.spans.get(position);
        return spans && { spans, joined };
      },
    };
    this.views.set(key, view);
    return view;
  }

  async record(found: readonly Found[]): Promise<void> {
    const piece = found.map(answerOf);
    for (const [position, spans] of piece) this.spans.set(position, spans);
    // They can be worked out again, so a full disk must not keep them from the screen.
    await this.shelf.write([ANSWERS.put(`${this.run}/${piece[0][0]}`, piece)]).catch(() => {});
  }
}
