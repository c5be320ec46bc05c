/** How much a run trains by default. Safe to import without TensorFlow.js. */

/** So many passes over so many tokens. Four times the text gets twice the work. */
const USUAL = { passes: 5, tokens: 120_000 };
const MOST_PASSES = 40;

export function defaultPasses(tokens: number): number {
  const passes = Math.round(USUAL.passes * Math.sqrt(USUAL.tokens / tokens));
  return Math.min(MOST_PASSES, Math.max(1, passes));
}
