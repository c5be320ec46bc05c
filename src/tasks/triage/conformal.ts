/** Conformal sets: the labels that cannot be ruled out, at a stated coverage. */

/**
 * The least probability that a plausible label has, from the probabilities that held-out cases gave
 * their own labels. A new case's falls under the kth lowest of n with a chance of at most
 * k / (n + 1). With too few cases for the coverage it is 0, which rules nothing out.
 */
export function plausibleFloor(ofTruth: readonly number[], coverage: number): number {
  // 1 - 0.9 is a little under 0.1.
  const rank = Math.floor((1 - coverage) * (ofTruth.length + 1) + 1e-9);
  return rank < 1 ? 0 : Float32Array.from(ofTruth).sort()[rank - 1];
}

/** Label numbers, likeliest first. */
export function ranked(probabilities: readonly number[]): number[] {
  return [...probabilities.keys()].sort((a, b) => probabilities[b] - probabilities[a]);
}

/** Likeliest first. That one is always in, because the model never recommends rejection. */
export function plausibleLabels(probabilities: readonly number[], floor: number): number[] {
  // The floor is saved in 32 bits, and a tie with it must stay a tie.
  return ranked(probabilities).filter(
    (label, place) => place === 0 || Math.fround(probabilities[label]) >= floor,
  );
}
