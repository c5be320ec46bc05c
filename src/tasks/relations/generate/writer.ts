/** A decoder with the pattern and the head that make it write answers. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import { virtualTokens } from '../../../model/adapter.ts';
import { encode, type Encoder } from '../../../model/encoder.ts';
import type { LanguageHead } from '../../../model/heads/language.ts';
import { indices } from '../../../model/input.ts';
import type { Random } from '../../../random.ts';
import type { Dropout } from '../../../tensor/dropout.ts';
import { embed } from '../../../tensor/ops/embed.ts';
import { lengthOf, mapWords, type Note, type Passage } from '../../concepts/passages.ts';
import { readCut } from '../extract/cuts.ts';
import type { Schema } from '../schema.ts';
import { Grammar } from './grammar.ts';
import { choiceLogits, wordVectors, type Head, type Question, type Scorer } from './head.ts';
import { openingOf, placeInPrompt, type Page } from './pages.ts';
import type { Pattern } from './pattern.ts';

const DROPOUT = 0.1;

export class Writer implements Scorer {
  readonly grammar: Grammar;
  readonly namesakes: readonly number[];

  constructor(
    private readonly base: Encoder,
    readonly language: LanguageHead,
    readonly head: Head,
    readonly pattern: Pattern,
    schema: Schema,
  ) {
    this.grammar = new Grammar(pattern, schema);
    this.namesakes = namesOf(base, pattern).map(([first]) => first);
  }

  read(text: string): Note {
    return readCut(this.base.checkpoint.tokenizer, text, this.pattern.cuts);
  }

  /** With the marks as soft tokens. It is made anew, since the adapter changes as training ends. */
  get encoder(): Encoder {
    const { checkpoint, adapter = { tensors: {}, peftConfig: {}, lowestLayer: 0 } } = this.base;
    const { tokens } = this.head;
    const softTokens = { length: tokens.shape[0], compute: () => tokens };
    return { checkpoint, adapter: { ...adapter, softTokens } };
  }

  /**
   * The vectors of the passages' words, and each passage's `offset` into them.
   * @param starts The row of each passage's first id among `states`.
   */
  readPassages(
    states: Tensor2D,
    passages: readonly Passage[],
    starts: readonly number[],
    mask?: () => Dropout,
  ): { words: Tensor2D; offsets: number[] } {
    const rows = mapWords(passages, (passage, word, i) => starts[i] + placeInPrompt(passage, word));
    let next = 0;
    return {
      words: wordVectors(this, embed(states, indices(Int32Array.from(rows))), passages, mask),
      offsets: passages.map(({ words }) => (next += lengthOf(words)) - words.end),
    };
  }

  /** The logits at every step of the pages, in one pass. `noise` turns dropout on. */
  score(pages: readonly Page[], noise?: Random): { logits: Tensor2D; questions: Question[] } {
    const mask = noise && ((): Dropout => ({ rate: DROPOUT, seed: noise.bits() }));
    const states = encode(this.encoder, pages, noise);
    const starts = firstRows(
      this.base,
      pages.map(({ ids }) => ids),
    );
    const passages = pages.map(({ passage }) => passage);
    const { words, offsets } = this.readPassages(states, passages, starts, mask);
    const questions = pages.flatMap(({ passage, steps }, i) =>
      steps.map(({ draft }) => ({
        passage,
        offset: offsets[i],
        draft,
        choices: this.grammar.choices(draft),
      })),
    );
    const rows = pages.flatMap(({ steps }, i) => steps.map(({ after }) => starts[i] + after));
    const latest = embed(states, indices(Int32Array.from(rows)));
    return { logits: choiceLogits(this, words, latest, questions, mask), questions };
  }

  dispose(): void {
    tf.dispose(Object.values(this.head));
    this.language.dispose();
  }
}

/** The row of each sequence's first id, after any virtual tokens. */
export function firstRows({ adapter }: Encoder, sequences: readonly Int32Array[]): number[] {
  let next = 0;
  return sequences.map(({ length }) => (next += virtualTokens(adapter) + length) - length);
}

/** For each soft token, the ids of what it is called, the most telling first. */
export function namesOf(encoder: Encoder, { marks }: Pattern): number[][] {
  const names = marks.map(({ attributes = {}, link = [], type }) => {
    const values = Object.entries(attributes).map(([name, value]) =>
      value === true ? name : value,
    );
    const words = new Set([values, link, type].flat());
    return [...encoder.checkpoint.tokenizer.encode(` ${[...words].join(' ')}`).ids];
  });
  return [[], ...names].map((ids) => (ids.length > 0 ? ids : [openingOf(encoder)]));
}
