/** Reads whole histories. It remembers each note's summary, so a new note costs only that note. */
import type { History } from '../../data/history.ts';
import { batches } from '../../model/batches.ts';
import { toUnitLength } from '../../model/embeddings.ts';
import type { Encoder } from '../../model/encoder.ts';
import { sum } from '../../numbers.ts';
import type { Baseline } from '../classify/baseline.ts';
import type { Impression } from '../classify/familiarity.ts';
import { characters, type Job } from '../job.ts';
import type { Head } from './attention.ts';
import { Memo } from '../memo.ts';
import { salienceOf } from './salience.ts';
import { cutSegments, drawSegments } from './segments.ts';
import type { Strategy, View } from './strategies.ts';
import {
  logitsOf,
  meanState,
  merged,
  summarise,
  type NoteSummary,
  type Request,
  type Summary,
} from './summaries.ts';

/** Characters of the histories that are read together. */
const CHUNK = 200_000;
/** Bytes of summaries, and of the texts that they are found by. */
const REMEMBERED = 2 ** 26;

export interface Attention {
  readonly encoder: Encoder;
  readonly window: number;
  readonly head: Head;
  /** By the baseline's terms. */
  readonly priors: Float32Array;
}

export interface ReadView extends View {
  readonly baseline: Float32Array;
  /** The baseline's again, for the baseline method. */
  readonly transformer: Float32Array;
  /** One for each stretch. None for the baseline method. */
  readonly summaries: readonly NoteSummary[];
}

export interface Read extends Impression {
  readonly history: History;
  readonly views: readonly ReadView[];
}

/** Of the baseline's logits for a history's views. */
export function strengthOf(logits: readonly Float32Array[]): number {
  return logits.reduce((most, own) => Math.max(most, ...own), -Infinity);
}

/** Empty for the baseline method. */
export function embeddingOf(summaries: readonly Summary[]): Float32Array {
  return summaries.length > 0 ? toUnitLength(meanState(merged(summaries))) : new Float32Array();
}

export class Reader {
  private readonly memo = new Memo<string, NoteSummary>(REMEMBERED);

  constructor(
    readonly strategy: Strategy,
    readonly baseline: Baseline,
    readonly attention?: Attention,
  ) {}

  async *read(histories: readonly History[], job: Job): AsyncIterable<Read> {
    for (const chunk of batches(histories, ({ text }) => text.length + 1000, CHUNK)) {
      const viewed = chunk.map((history) => this.strategy.views(history));
      const texts = viewed.flat().flatMap(({ stretches }) => stretches.map(({ text }) => text));
      const { found, work } = await this.summariesOf(texts, job);
      await job.advance(characters(chunk) - work);
      for (const [i, history] of chunk.entries()) {
        const views = viewed[i].map((view): ReadView => {
          const baseline = this.baseline.logits(view.text);
          const summaries = view.stretches.flatMap(({ text }) => found.get(text) ?? []);
          const transformer = this.attention ? logitsOf(merged(summaries)) : baseline;
          return { ...view, baseline, transformer, summaries };
        });
        const embedding = embeddingOf(views.flatMap((own) => own.summaries));
        yield { history, views, embedding, strength: strengthOf(views.map((own) => own.baseline)) };
        await job.advance();
      }
    }
  }

  /** `work` is the number of characters that had to be encoded. */
  private async summariesOf(
    texts: readonly string[],
    job: Job,
  ): Promise<{ found: Map<string, NoteSummary>; work: number }> {
    const found = new Map<string, NoteSummary>();
    if (!this.attention) return { found, work: 0 };
    const { encoder, window, head, priors } = this.attention;
    const salience = salienceOf(this.baseline, priors);
    const unread = [...new Set(texts)].filter((text) => {
      const known = this.memo.get(text);
      if (known) found.set(text, known);
      return !known;
    });
    function* requests(): Generator<Request> {
      for (const text of unread) {
        const segments = drawSegments(cutSegments(encoder, text, window, salience), Infinity);
        yield { segments, work: text.length, byWord: true };
      }
    }
    (await summarise(encoder, head, requests(), job.advance)).forEach((summary, i) => {
      const size = summary.states.byteLength + summary.byWord.byteLength + 2 * unread[i].length;
      found.set(unread[i], this.memo.set(unread[i], summary, size));
    });
    return { found, work: sum(unread, ({ length }) => length) };
  }
}
