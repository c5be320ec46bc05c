/** An encoder with the extractor's head, and the ways in which it can look at a passage. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor, Tensor2D } from '@tensorflow/tfjs';
import type { Range } from '../../../data/annotations/types.ts';
import { UserError } from '../../../errors.ts';
import type { Adapter } from '../../../model/adapter.ts';
import type { Encoder } from '../../../model/encoder.ts';
import { longestWindow } from '../../../model/sequence.ts';
import type { Random } from '../../../random.ts';
import type { Dropout } from '../../../tensor/dropout.ts';
import { addResidual } from '../../../tensor/ops/dropout.ts';
import { buildTensors, wordFeatures, wordStates } from '../../concepts/head.ts';
import type { HeadValues } from '../../concepts/head.ts';
import { idsOf, mapWords, type Passage } from '../../concepts/passages.ts';
import type { RelationOptions } from '../options.ts';
import { linkLabels, type Schema } from '../schema.ts';
import { allowedBy, type Allowed } from './candidates.ts';
import type { Habits } from './habits.ts';
import { Classifiers, headShapes, valueTable, type Head } from './head.ts';

/** The share of tokens that are hidden in training, so that the model learns from context too. */
const MASKED = 0.1;
const DROPOUT = 0.1;
const ANCHORS = ['[', ']'];

export const PROMPTS = 'prompts.';

/** A passage, perhaps with anchors round one of its spans. */
export interface View {
  readonly passage: Passage;
  readonly anchor?: Range;
}

export class Network {
  readonly tensors: Readonly<Record<string, Tensor>>;
  readonly allowed: Allowed;
  readonly labels: readonly string[];
  readonly values: ReturnType<typeof valueTable>;
  /** The types that each pass over a passage looks for. */
  readonly categories: readonly (readonly string[])[];
  /** Whether links are read in a pass of their own for each span that they start from. */
  readonly anchored: boolean;
  /** Tokens of text in a passage. */
  readonly window: number;
  private readonly encoders: readonly Encoder[];
  private readonly anchors: readonly Int32Array[];

  constructor(
    readonly encoder: Encoder,
    readonly schema: Schema,
    readonly habits: Habits,
    { passes, promptLength, window }: RelationOptions,
    values: HeadValues,
  ) {
    const { config, tokenizer } = encoder.checkpoint;
    this.allowed = allowedBy(schema);
    this.labels = linkLabels(schema);
    this.values = valueTable(schema);
    this.categories = passes === 'prompts' ? categoriesOf(schema) : [schema.types];
    this.anchored = passes !== 'one';
    this.anchors = ANCHORS.map((mark) => tokenizer.encode(mark).ids.slice(-1));

    const length = passes === 'prompts' ? (encoder.adapter?.prefix?.length ?? promptLength) : 0;
    const taken = (this.anchored ? ANCHORS.length : 0) + (encoder.adapter?.prefix ? 0 : length);
    this.window = Math.min(window, longestWindow(encoder) - taken);
    if (this.window < 1) throw new UserError('The prompts leave no room for text; shorten them.');
    const keys = length > 0 ? this.categories.map((_, i) => PROMPTS + i) : [];
    const prompts = keys.map((key) => [key, [length, config.layers * 2 * config.keyWidth]]);
    const shapes = { ...headShapes(config.width, schema), ...Object.fromEntries(prompts) };
    this.tensors = buildTensors(shapes, values);
    this.encoders = keys.map((key) => withPrompt(encoder, this.tensors[key] as Tensor2D));
  }

  categoryOf(type: string): number {
    return this.categories.findIndex((types) => types.includes(type));
  }

  /** @param noise Given in training. */
  look(views: readonly View[], category: number, noise?: Random): Classifiers {
    const head = this.tensors as Head;
    const encoder = this.encoders.at(category) ?? this.encoder;
    const { mask: hidden } = encoder.checkpoint.tokenizer;
    const read = views.map((view) => this.withAnchors(view));
    const windows = read.map((passage) =>
      idsOf(passage).map((id) =>
        noise && noise.uniform() < MASKED && !this.anchors.some((own) => own.includes(id))
          ? (hidden ?? id)
          : id,
      ),
    );
    const passages = views.map(({ passage }) => passage);
    const mask = noise && ((): Dropout => ({ rate: DROPOUT, seed: noise.bits() }));
    const words = wordFeatures(head, wordStates(encoder, read, noise, windows), passages, mask);
    return new Classifiers(head, words, passages, mask);
  }

  dispose(): void {
    tf.dispose(Object.values(this.tensors));
  }

  /** The passage as a note of its own. An anchor counts as a token of the word that it touches. */
  private withAnchors({ passage, anchor }: View): Passage {
    if (!anchor) return passage;
    const { note, tokens, words } = passage;
    const [opening, closing] = this.anchors;
    const own = idsOf(passage);
    const [from, to] = [note.tokenStarts[anchor.start], note.tokenEnds[anchor.end - 1]].map(
      (token) => Math.min(token, tokens.end) - tokens.start,
    );
    const ids = Int32Array.of(
      ...[
        own.subarray(0, from),
        opening,
        own.subarray(from, to),
        closing,
        own.subarray(to),
      ].flatMap((part) => [...part]),
    );
    const moved = (all: readonly number[], isEnd: number): number[] =>
      mapWords([passage], (_, word) => {
        const [opened, closed] = [word + isEnd > anchor.start, word + isEnd >= anchor.end];
        return (
          all[word] - tokens.start + (opened ? opening.length : 0) + (closed ? closing.length : 0)
        );
      });
    const [tokenStarts, tokenEnds] = [moved(note.tokenStarts, 0), moved(note.tokenEnds, 1)];
    return {
      ...passage,
      note: { ...note, ids, tokenStarts, tokenEnds },
      words: { start: 0, end: words.end - words.start },
      tokens: { start: 0, end: ids.length },
    };
  }
}

/** Each type of trigger, and then all the arguments. Where there are no events, each type. */
function categoriesOf({ types, triggers }: Schema): string[][] {
  const alone = triggers.length > 0 ? triggers : types;
  const rest = types.filter((type) => !alone.includes(type));
  return [...alone.map((type) => [type]), ...(rest.length > 0 ? [rest] : [])];
}

/** A category's deep prompt stands beside any adapter. It is added to a prefix that all share. */
function withPrompt(encoder: Encoder, rows: Tensor2D): Encoder {
  const shared = encoder.adapter?.prefix;
  const compute = (noise?: Random): Tensor2D =>
    shared ? addResidual(shared.compute(noise), rows) : rows;
  const adapter: Adapter = {
    ...{ tensors: {}, peftConfig: {}, ...encoder.adapter },
    prefix: { length: rows.shape[0], compute },
    lowestLayer: 0,
  };
  return { ...encoder, adapter };
}
