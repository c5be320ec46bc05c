/**
 * The extractor's head. Classifiers on each word say whether a span of each type starts there, ends
 * there or covers it, and one on each stretch pairs a start with an end. Every type is decided by itself,
 * so spans may nest and overlap. Two more give a span its values, and a pair of spans its link.
 */
import * as tf from '@tensorflow/tfjs';
import type { Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import type { Range } from '../../../data/annotations/types.ts';
import { indices } from '../../../model/input.ts';
import type { Random } from '../../../random.ts';
import type { Dropout } from '../../../tensor/dropout.ts';
import { activate } from '../../../tensor/ops/activation.ts';
import { addResidual, dropout } from '../../../tensor/ops/dropout.ts';
import { embed } from '../../../tensor/ops/embed.ts';
import { linear } from '../../../tensor/ops/linear.ts';
import { scaleColumns } from '../../../tensor/ops/scale.ts';
import { endToEnd } from '../../../tensor/ops/sequences.ts';
import { initialValues, wordShapes } from '../../concepts/head.ts';
import type { HeadValues, Shapes, WordLayers } from '../../concepts/head.ts';
import { lengthOf, mapWords, type Passage } from '../../concepts/passages.ts';
import { linkLabels, type Schema } from '../schema.ts';
import { countTraits, type Candidate } from './candidates.ts';

/** The features of a word, at most. A stretch has half as many. */
const FEATURES = 256;
/** A word's classifiers for one type. */
export const EDGES = ['start', 'end', 'inside'] as const;
/** Spans this long or longer share one row of the table of widths. */
const WIDTHS = 12;
/** Keeps a sum over a few words the size of one word's features. */
const SUM_SCALE = 0.25;
/** A new head starts out knowing that few words, and fewer stretches, are a span of a given type. */
const PRIORS: Readonly<Record<string, number | undefined>> = { 'edges.bias': -4, 'spans.bias': -6 };

const STRETCHES = ['span', 'value', 'from', 'to', 'gap'] as const;
type Stretch = (typeof STRETCHES)[number];
type Output = 'edges' | 'spans' | 'values' | 'links';

export type Head = WordLayers &
  Readonly<
    Record<`${Stretch}.${(typeof EDGES)[number]}.weight` | `${Output}.weight`, Tensor2D> &
      Record<'widths' | 'traits', Tensor2D> &
      Record<`${Output}.bias`, Tensor1D>
  >;

/** Attributes by name, whichever types have them. A classifier's first class is to have no value. */
export function valueTable({ attributes }: Schema): {
  readonly names: readonly string[];
  readonly values: readonly (string | true)[][];
  readonly classes: number;
} {
  const names = [...new Set(attributes.map(({ name }) => name))];
  const values = names.map((own) => [
    ...new Set(attributes.flatMap((each) => (each.name === own ? each.values : []))),
  ]);
  return { names, values, classes: 1 + Math.max(0, ...values.map(({ length }) => length)) };
}

export function headShapes(width: number, schema: Schema): Shapes {
  const { names, classes } = valueTable(schema);
  const types = schema.types.length;
  const hidden = Math.ceil(Math.min(FEATURES, width) / 2);
  const word = 2 * hidden;
  const output = (name: Output, size: number, inputs = hidden): Shapes => ({
    [`${name}.weight`]: [size, inputs],
    [`${name}.bias`]: [size],
  });
  const stretches = STRETCHES.filter((name) => name !== 'value' || names.length > 0).flatMap(
    (name) => EDGES.map((edge) => [`${name}.${edge}.weight`, [hidden, word]] as [string, number[]]),
  );
  return {
    ...wordShapes(width, word),
    ...Object.fromEntries(stretches),
    widths: [WIDTHS, hidden],
    traits: [countTraits(schema), hidden],
    ...output('edges', 2 * EDGES.length * types, word),
    ...output('spans', 2 * types),
    ...output('links', 1 + linkLabels(schema).length),
    ...(names.length > 0 && output('values', names.length * classes)),
  };
}

export function startingValues(random: Random): HeadValues {
  const usual = initialValues(random);
  return (name, shape) =>
    usual(name, shape).map((value, i) => value + (i % 2) * (PRIORS[name] ?? 0));
}

/** The head over the words of some passages. Its methods take one list for each passage. */
export class Classifiers {
  /** What to add to the index of a word in its note, to get its row. */
  private readonly shifts: readonly number[];

  /** @param words [words, features] */
  constructor(
    private readonly head: Head,
    readonly words: Tensor2D,
    private readonly passages: readonly Passage[],
    private readonly mask?: () => Dropout,
  ) {
    const runs = endToEnd(passages.map((passage) => lengthOf(passage.words)));
    this.shifts = runs.map(({ start }, i) => start - passages[i].words.start);
  }

  /** [words, types * EDGES * 2]: the logits of no and of yes. */
  edges(): Tensor2D {
    return this.output('edges', this.words);
  }

  /** [stretches, types * 2] */
  spans(stretches: readonly (readonly Range[])[]): Tensor2D {
    const widths = Int32Array.from(stretches.flat(), (own) => Math.min(WIDTHS, lengthOf(own)) - 1);
    const x = this.stretch('span', stretches, embed(this.head.widths, indices(widths)));
    return this.output('spans', activate(x, 'gelu'));
  }

  /** [spans, names * classes] */
  values(spans: readonly (readonly Range[])[]): Tensor2D {
    return this.output('values', activate(this.stretch('value', spans), 'gelu'));
  }

  /** [candidates, 1 + labels]. The first class is no link. */
  links(candidates: readonly (readonly Candidate[])[]): Tensor2D {
    const part = (name: 'from' | 'to' | 'gap', base?: Tensor2D): Tensor2D => {
      const stretches = candidates.map((some) => some.map((each) => each[name]));
      return this.stretch(name, stretches, base);
    };
    const all = candidates.flat();
    const x = all[0].traits.reduce(
      (sum, _, i) =>
        embed(this.head.traits, indices(Int32Array.from(all, ({ traits }) => traits[i])), sum),
      part('from', part('to', part('gap'))),
    );
    return this.output('links', activate(x, 'gelu'));
  }

  private output(name: Output, x: Tensor2D): Tensor2D {
    const { head, mask } = this;
    return linear(dropout(x, mask?.()), head[`${name}.weight`], { bias: head[`${name}.bias`] });
  }

  /**
   * Adds to `base` a projection of each stretch's first word, of its last and of the sum of all. That
   * sum is a difference of running sums, so a stretch costs two look-ups whatever its length.
   */
  private stretch(
    name: Stretch,
    stretches: readonly (readonly Range[])[],
    base?: Tensor2D,
  ): Tensor2D {
    const words = dropout(this.words, this.mask?.());
    const [start, end, inside] = EDGES.map((edge) =>
      linear(words, this.head[`${name}.${edge}.weight`]),
    );
    const sums = this.runningSums(inside);
    const scaled = (by: number): Tensor2D =>
      scaleColumns(sums, tf.fill([sums.shape[1]], by * SUM_SCALE));
    const opening = embed(scaled(-1), this.earlier(1), start);
    const closing = addResidual(scaled(1), end);
    const rows = (of: (range: Range) => number): Tensor1D =>
      indices(
        Int32Array.from(
          stretches.flatMap((some, i) =>
            some.map((own) => (lengthOf(own) > 0 ? this.shifts[i] + of(own) : -1)),
          ),
        ),
      );
    const [firsts, lasts] = [rows((own) => own.start), rows((own) => own.end - 1)];
    return embed(closing, lasts, embed(opening, firsts, base));
  }

  /** Each row plus those before it in its passage, by a scan whose stride doubles. */
  private runningSums(x: Tensor2D): Tensor2D {
    const longest = Math.max(...this.passages.map(({ words }) => lengthOf(words)));
    let sums = x;
    for (let stride = 1; stride < longest; stride *= 2) {
      sums = embed(sums, this.earlier(stride), sums);
    }
    return sums;
  }

  /** For each word, the row that is `by` before it in its passage, or -1. */
  private earlier(by: number): Tensor1D {
    const rows = mapWords(this.passages, ({ words }, word, i) =>
      word - by < words.start ? -1 : this.shifts[i] + word - by,
    );
    return indices(Int32Array.from(rows));
  }
}
