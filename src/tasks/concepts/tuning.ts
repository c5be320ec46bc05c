/** How the adapter and the head learn each word's tag. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import type { Document } from '../../data/document.ts';
import { indices } from '../../model/input.ts';
import { sum } from '../../numbers.ts';
import { Random } from '../../random.ts';
import type { Dropout } from '../../tensor/dropout.ts';
import { crossEntropy } from '../../tensor/ops/cross-entropy.ts';
import { pool } from '../../tensor/ops/pool.ts';
import { packSequences } from '../../tensor/ops/sequences.ts';
import { adapterParameters, stepCost } from '../adapters.ts';
import { characters } from '../job.ts';
import type { Training } from '../task.ts';
import { stepsFor, WEAK_PART } from './budget.ts';
import { FrozenStates } from './frozen-states.ts';
import { tagLogits, wordStates } from './head.ts';
import { CONCEPT_METHODS, type ConceptOptions } from './options.ts';
import { cutPassages, idsOf, lengthOf, mapWords, readNote } from './passages.ts';
import type { Note, Passage } from './passages.ts';
import { rowsOf, windowOf } from './reading.ts';
import { isWeak } from './spans.ts';
import type { Tagger } from './tagger.ts';
import { OUTSIDE, tagsOf } from './tags.ts';
import { wordsIn } from './words.ts';

/** The share of tokens that are hidden, so that the model learns from context and not only by heart. */
const MASKED = 0.1;
/** In the head. A frozen encoder adds no noise of its own. */
const DROPOUT = { adapted: 0.1, frozen: 0.3 };
/** What a word that a lexicon left unmarked counts for: it may well be a concept. */
const WEAK_OUTSIDE = 0.2;

interface Lesson {
  readonly note: Note;
  readonly tags: Int32Array;
  readonly isWeak: boolean;
}

type Example = Passage & Lesson;

export function tuning(
  { reader, head, labels }: Tagger,
  train: readonly Document[],
  options: ConceptOptions,
): Training<Example> {
  const { encoder } = reader;
  const { checkpoint, adapter } = encoder;
  const { batchSize } = options;
  const random = new Random(options.seed + 1);
  const size = windowOf(reader);
  const lessons = train.map((document): Lesson => {
    // The hints would give away the spans of a note that a lexicon marked.
    const hints = isWeak(document) ? undefined : reader.hints;
    const note = readNote(checkpoint.tokenizer, document.text, hints);
    const spans = (document.spans ?? []).map((span) => ({ ...span, ...wordsIn(note, span) }));
    return { note, tags: tagsOf(note.starts.length, spans, labels), isWeak: isWeak(document) };
  });
  // Each pass cuts the notes in new places, from single sentences up to full windows.
  const cut = (some: readonly Lesson[]): Example[] =>
    some.flatMap((lesson) =>
      Array.from(
        cutPassages(lesson.note, size, () => random.below(size + 1)),
        (passage) => ({ ...passage, ...lesson }),
      ),
    );
  function* stream(first: readonly Example[], own: readonly Lesson[]): Generator<Example, never> {
    for (let pass = first; ; pass = adapter ? cut(own) : first) yield* random.shuffled(pass);
  }
  const sources = [false, true]
    .map((kind) => lessons.filter((lesson) => lesson.isWeak === kind))
    .map((own) => ({ own, examples: cut(own) }))
    .filter(({ examples }) => examples.length > 0)
    .map(({ own, examples }) => ({ examples, stream: stream(examples, own) }));
  const [main, weak] = [sources[0], sources.at(1)];

  const total = (of: (example: Example) => number): number => sum(main.examples, of);
  const tokens = total((example) => lengthOf(example.tokens));
  const steps = stepsFor({ tokens, passages: main.examples.length, hasWeak: !!weak }, options);
  const meanWords = total(({ words }) => lengthOf(words)) / main.examples.length;
  const charactersAWord = characters(train) / sum(lessons, ({ tags }) => tags.length);

  const frozen = adapter ? undefined : new FrozenStates(encoder);
  const masked = (example: Example, noise: Random): Int32Array =>
    idsOf(example).map((id) => (noise.uniform() < MASKED ? (checkpoint.tokenizer.mask ?? id) : id));
  const method = CONCEPT_METHODS[options.method];
  const learningRate = options.learningRate ?? ('rate' in method ? method.rate : 0);
  const headRate = adapter ? CONCEPT_METHODS.head.rate : learningRate;
  let step = 0;
  return {
    steps,
    stepWork:
      batchSize *
      meanWords *
      charactersAWord *
      (adapter ? stepCost(checkpoint.config.layers, adapter.lowestLayer) : 1),
    parameters: [
      ...(adapter ? [adapterParameters(encoder, { ...options, learningRate })] : []),
      { tensors: Object.values(head), rate: headRate, decay: 0.01 },
    ],
    nextBatch() {
      const extra = weak && step++ < WEAK_PART * steps ? weak : main;
      return Array.from(
        { length: batchSize },
        (_, i) => ((step + i) % 2 ? extra : main).stream.next().value,
      );
    },
    tokens: (example) => rowsOf(encoder, example),
    losses(examples, noise) {
      const windows = examples.map((example) => masked(example, noise));
      const states = frozen?.of(examples) ?? wordStates(encoder, examples, noise, windows);
      const tags = Int32Array.from(mapWords(examples, (example, word) => example.tags[word]));
      const mask = (): Dropout => ({
        rate: DROPOUT[frozen ? 'frozen' : 'adapted'],
        seed: noise.bits(),
      });
      const losses = crossEntropy(tagLogits(head, states, examples, mask), indices(tags));
      // A word counts the same in a short passage as in a long one.
      const weights = mapWords(examples, (example, word) => {
        const isDoubtful = example.isWeak && example.tags[word] === OUTSIDE;
        return ((isDoubtful ? WEAK_OUTSIDE : 1) * lengthOf(example.words)) / meanWords;
      });
      const column: Tensor2D = tf.reshape(tf.mul(losses, tf.tensor1d(weights)), [-1, 1]);
      const passages = packSequences(examples.map(({ words }) => lengthOf(words)));
      return tf.reshape(pool(column, passages), [-1]);
    },
    dispose: () => frozen?.dispose(),
  };
}
