/** The ways to categorise a phrase. This file is safe to import without TensorFlow.js. */
export const PHRASE_CLASSIFIERS = {
  similarity: 'Nearest phrase',
  cnn: 'CNN',
  rnn: 'RNN',
  gru: 'GRU',
  lstm: 'LSTM',
  bilstm: 'BiLSTM',
  tuned: 'Tuned encoder',
} as const;

export type PhraseClassifier = keyof typeof PHRASE_CLASSIFIERS;

export const CLASSIFIER_NAMES = Object.keys(PHRASE_CLASSIFIERS) as PhraseClassifier[];

/** Fewer confirmed phrases than this leave too few to hold out. */
export const LEAST_CONFIRMED = 30;

export interface Example {
  readonly text: string;
  /** An index into the classes. */
  readonly target: number;
}

/** What every classifier is given. It answers with a class's index for each of `asked`. */
export interface Lesson {
  readonly classes: readonly string[];
  readonly examples: readonly Example[];
  readonly asked: readonly string[];
}
