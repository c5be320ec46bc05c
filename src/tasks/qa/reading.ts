/** How a note is cut and how long an answer may be. Safe to import without TensorFlow.js. */
export interface Reading {
  /** Tokens read at once, with the question's and the special ones. */
  readonly window: number;
  /** Tokens that a passage shares with the one before. */
  readonly overlap: number;
  /** The longest answer. */
  readonly answerTokens: number;
}

/** Those of Transformers' SQuAD scripts, with which most checkpoints were trained. */
export const USUAL_READING: Reading = { window: 384, overlap: 128, answerTokens: 30 };
