/**
 * Counts work in multiply-adds, from a model's shape alone. A device's speed is the trial's work over
 * its time, so one short trial predicts any model, notes and options.
 */
import type { Document } from '../data/document.ts';
import type { Config } from '../model/config.ts';
import { Random } from '../random.ts';
import { stepCost } from '../tasks/adapters.ts';
import { CHARACTERS_PER_TOKEN, headNotes, schedule } from '../tasks/classify/budget.ts';
import { notesOf } from '../tasks/classify/notes.ts';
import { classifyOptions, type ClassifyOptions } from '../tasks/classify/options.ts';
import { drawPassages } from '../tasks/classify/passages.ts';
import { planClassification } from '../tasks/classify/plan.ts';
import { LENGTHS, WIDTH } from '../tensor/trial.ts';
import { windows } from '../text/windows.ts';
import { VALIDATIONS } from '../train/loop.ts';
import type { Rates } from './report.ts';

export type Shape = Pick<Config, 'width' | 'inner' | 'layers' | 'positions'>;

/** That of `DEFAULT_CHECKPOINT`, which is needed before its config.json has been fetched. */
export const DEFAULT_SHAPE: Shape = { width: 384, inner: 1536, layers: 6, positions: 512 };

const SPECIAL_TOKENS = 2;

function sum<T>(items: readonly T[], amount: (item: T) => number): number {
  return items.reduce((total, item) => total + amount(item), 0);
}

/** One forward pass: in each block, four square projections, the feed-forward and attention. */
export function sequenceWork({ width, inner, layers }: Shape, tokens: number): number {
  return layers * tokens * width * (4 * width + 2 * inner + 2 * tokens);
}

/** The trial's block has no output projection, and no gradient passes back through its first three. */
export const TRIAL_WORK = sum(LENGTHS, (tokens) => {
  const block = { width: WIDTH, inner: 4 * WIDTH, layers: 1, positions: tokens };
  const projection = tokens * WIDTH ** 2;
  return 3 * projection + stepCost(1) * (sequenceWork(block, tokens) - 4 * projection);
});

/** The work of reading a text of so many tokens, and of training on it once. */
function textWork(
  shape: Shape,
  options: ClassifyOptions,
): Record<'read' | 'train', (tokens: number) => number> {
  const { method, window, promptLength, sampleTokens, layers = shape.layers } = options;
  const added = SPECIAL_TOKENS + (method === 'prompt' ? promptLength : 0);
  const size = Math.max(1, Math.min(window, shape.positions - added));
  const cost = stepCost(shape.layers, method === 'lora' ? Math.max(0, shape.layers - layers) : 0);
  const random = new Random(options.seed);
  const read = (tokens: number): number =>
    sum(windows(tokens, size), ({ start, end }) => sequenceWork(shape, end - start + added));
  const train = (tokens: number): number => {
    // Every note over `sampleTokens` gives passages of the same lengths.
    const ids = new Int32Array(Math.min(tokens, sampleTokens + 1));
    return cost * sum(drawPassages(ids, sampleTokens, random), ({ length }) => read(length));
  };
  return { read, train };
}

function tokensOf({ text }: { text: string }): number {
  return Math.ceil(text.length / CHARACTERS_PER_TOKEN);
}

/** The encoder's work in a classification run that does not end early. */
export function runWork(
  documents: readonly Document[],
  options: ClassifyOptions,
  shape = DEFAULT_SHAPE,
): number {
  const plan = planClassification(documents, options);
  const notes = notesOf(plan.train, plan);
  const adapts = options.method !== 'head';
  const { read, train } = textWork(shape, options);
  const readAll = (texts: readonly { text: string }[]): number => sum(texts.map(tokensOf), read);

  const { first, last } = headNotes(notes, adapts, options.seed);
  const heads = readAll([...first, ...last].map((i) => notes[i]));
  const validation = readAll(plan.validation);
  const once = heads + validation + readAll(plan.test);
  if (!adapts) return once;
  const epochs = (schedule(notes, options).steps * options.batchSize) / notes.length;
  return once + epochs * sum(notes.map(tokensOf), train) + VALIDATIONS * validation;
}

/** @param speed Multiply-adds a second. */
export function defaultRates(speed: number, shape = DEFAULT_SHAPE): Rates {
  const options = classifyOptions.parse({});
  const { window, sampleTokens } = options;
  const { read, train } = textWork(shape, options);
  return {
    reading: (window * speed) / read(window),
    training: (sampleTokens * speed) / train(window),
  };
}
