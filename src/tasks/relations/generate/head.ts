/**
 * Scores the choices of a step. Each gets the language model's own logit for its first token, and a
 * learned one: for a mark from the latest state, and for a word from that and the word's own state in
 * the note, as in a pointer network. That tells apart two places that have the same token.
 */
import * as tf from '@tensorflow/tfjs';
import type { Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import type { LanguageHead } from '../../../model/heads/language.ts';
import { indices } from '../../../model/input.ts';
import { softToken } from '../../../model/sequence.ts';
import type { Dropout } from '../../../tensor/dropout.ts';
import { activate } from '../../../tensor/ops/activation.ts';
import { addNorm } from '../../../tensor/ops/add-norm.ts';
import { addResidual, dropout } from '../../../tensor/ops/dropout.ts';
import { embed } from '../../../tensor/ops/embed.ts';
import { linear } from '../../../tensor/ops/linear.ts';
import { scaleColumns } from '../../../tensor/ops/scale.ts';
import { mapWords, type Passage } from '../../concepts/passages.ts';
import type { Choice, Draft } from './grammar.ts';

const HIDDEN = 128;
/** A word has a vector for each part that it can play in a step. */
const PARTS = ['choice', 'next', 'copied', 'head'] as const;
/** Distances in words fall into bins, which widen beyond these. */
const BINS = [1, 2, 3, 4, 6, 9, 14, 22];
/** Either side, none, and having nothing to measure from. */
const DISTANCES = 2 * BINS.length + 2;
const NEVER = -1e9;

type Matrix =
  `${'step' | 'word' | 'marks' | 'copy'}.weight` | 'tokens' | 'fromHead' | 'fromLast' | 'spans';
type Vector = `${'step' | 'marks'}.bias` | 'gain' | 'trust' | 'scale' | 'shift';

/**
 * `tokens` are the marks' embeddings. `scale` and `shift` standardise the states, a few of whose
 * columns dwarf the others, and are not trained. `trust` weighs the language model's logits.
 */
export type Head = Readonly<Record<Matrix, Tensor2D> & Record<Vector, Tensor1D>>;

export function headShapes(width: number, marks: number): Record<keyof Head, number[]> {
  return {
    tokens: [marks, width],
    scale: [width],
    shift: [width],
    gain: [width],
    trust: [1],
    'word.weight': [PARTS.length * HIDDEN, width],
    'step.weight': [HIDDEN, width],
    'step.bias': [HIDDEN],
    spans: [DISTANCES, HIDDEN],
    fromHead: [DISTANCES, HIDDEN],
    fromLast: [2 * DISTANCES, HIDDEN],
    'marks.weight': [marks, HIDDEN],
    'marks.bias': [marks],
    'copy.weight': [1, HIDDEN],
  };
}

export interface Scorer {
  readonly head: Head;
  readonly language: LanguageHead;
  /** For each soft token, the token of the vocabulary that is most like it. */
  readonly namesakes: readonly number[];
}

export interface Question {
  readonly passage: Passage;
  /** Added to the index of a word of the note, it gives the word's place in `wordVectors`. */
  readonly offset: number;
  readonly draft: Draft;
  readonly choices: readonly Choice[];
}

/**
 * [words * parts, hidden]
 * @param states [words, width], of the passages' words in order.
 */
export function wordVectors(
  { head, language }: Scorer,
  states: Tensor2D,
  passages: readonly Passage[],
  mask?: () => Dropout,
): Tensor2D {
  const { weight } = language.rows(mapWords(passages, firstToken));
  const own = addNorm(weight, undefined, { gain: head.gain, epsilon: 1e-8, rms: true });
  const both = addResidual(scaleColumns(states, head.scale, head.shift), own);
  return tf.reshape(linear(dropout(both, mask?.()), head['word.weight']), [-1, HIDDEN]);
}

/**
 * [questions, most choices]. A row's spare places have no chance.
 * @param latest [questions, width]
 */
export function choiceLogits(
  scorer: Scorer,
  words: Tensor2D,
  latest: Tensor2D,
  questions: readonly Question[],
  mask?: () => Dropout,
): Tensor2D {
  const { head, language, namesakes } = scorer;
  const steps = stepVectors(head, words, latest, questions, mask);
  const hidden = activate(steps, 'gelu');
  const marks = linear(hidden, head['marks.weight'], { bias: head['marks.bias'] });

  const width = questions.reduce((most, { choices }) => Math.max(most, choices.length), 1);
  const size = questions.length * width;
  const [ofToken, ofMark, ofCopy] = [0, 1, 2].map(() => new Int32Array(size).fill(-1));
  const padding = new Float32Array(size).fill(NEVER);
  const tokenOf = ({ passage }: Question, choice: Choice): number =>
    choice < 0 ? namesakes[softToken(choice)] : firstToken(passage, choice);
  const tokens = [
    ...new Set(questions.flatMap((own) => own.choices.map((choice) => tokenOf(own, choice)))),
  ];
  const columns = new Map(tokens.map((id, column) => [id, column]));
  const copies: Copy[] = [];
  for (const [row, question] of questions.entries()) {
    for (const [k, choice] of question.choices.entries()) {
      const at = row * width + k;
      padding[at] = 0;
      ofToken[at] = row * tokens.length + (columns.get(tokenOf(question, choice)) ?? 0);
      if (choice < 0) ofMark[at] = row * namesakes.length + softToken(choice);
      else ofCopy[at] = copies.push({ ...question, row, word: choice }) - 1;
    }
  }

  const place = (scores: Tensor2D, at: Int32Array, base?: Tensor2D): Tensor2D =>
    embed(tf.reshape<tf.Rank.R2>(scores, [-1, 1]), indices(at), base);
  const prior = scaleColumns(place(language.logits(latest, tokens), ofToken), head.trust);
  let logits = place(marks, ofMark, addResidual(prior, tf.tensor2d(padding, [size, 1])));
  if (copies.length > 0) logits = place(copyScores(head, words, steps, copies), ofCopy, logits);
  return tf.reshape(logits, [-1, width]);
}

interface Copy extends Question {
  readonly row: number;
  readonly word: number;
}

/** [questions, hidden] */
function stepVectors(
  head: Head,
  words: Tensor2D,
  latest: Tensor2D,
  questions: readonly Question[],
  mask?: () => Dropout,
): Tensor2D {
  const standard = dropout(scaleColumns(latest, head.scale, head.shift), mask?.());
  return lookUp(linear(standard, head['step.weight'], { bias: head['step.bias'] }), questions, [
    [words, (own) => rowOf(own, own.draft.span && own.draft.span.end - 1, 'copied')],
    [words, (own) => rowOf(own, own.draft.head && own.draft.head.end - 1, 'head')],
    [head.spans, ({ draft }) => (draft.span ? binOf(draft.span.start, draft.head?.start) : -1)],
  ]);
}

/** [copies, 1] */
function copyScores(
  head: Head,
  words: Tensor2D,
  steps: Tensor2D,
  copies: readonly Copy[],
): Tensor2D {
  const fromLast = ({ draft, word }: Copy): number =>
    draft.span ? DISTANCES + binOf(word, draft.span.start) : binOf(word, draft.argument?.end);
  const sums = lookUp(embed(steps, indices(Int32Array.from(copies, ({ row }) => row))), copies, [
    [words, (own) => rowOf(own, own.word, 'choice')],
    // A decoder's state has not seen what follows its word.
    [words, (own) => rowOf(own, own.word + 1, 'next')],
    [head.fromHead, ({ draft, word }) => binOf(word, draft.head?.start)],
    [head.fromLast, fromLast],
  ]);
  return linear(activate(sums, 'gelu'), head['copy.weight']);
}

/** Adds a row of each table to each item's row of `base`. Row -1 adds nothing. */
function lookUp<Item>(
  base: Tensor2D,
  items: readonly Item[],
  tables: readonly [Tensor2D, (item: Item) => number][],
): Tensor2D {
  return tables.reduce(
    (sum, [table, row]) => embed(table, indices(Int32Array.from(items, row)), sum),
    base,
  );
}

function rowOf(
  { passage, offset }: Question,
  word: number | undefined,
  part: (typeof PARTS)[number],
): number {
  if (word === undefined || word >= passage.words.end) return -1;
  return (offset + word) * PARTS.length + PARTS.indexOf(part);
}

function binOf(word: number, from: number | undefined): number {
  if (from === undefined) return DISTANCES - 1;
  const bins = BINS.filter((least) => Math.abs(word - from) >= least).length;
  return BINS.length + Math.sign(word - from) * bins;
}

function firstToken({ note }: Passage, word: number): number {
  return note.ids[note.tokenStarts[word]];
}
