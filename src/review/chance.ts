/** Exact tests of whether a difference could be chance. */

export const SIGNIFICANT = 0.05;

interface Counts {
  readonly n: number;
  readonly right: number;
}

/** Fisher's test, one-sided: the chance of so few right in `group` if it is no different from `rest`. */
export function fisherLower(group: Counts, rest: Counts): number {
  const [n, right] = [group.n + rest.n, group.right + rest.right];
  const logFactorials = new Float64Array(n + 1);
  for (let i = 2; i <= n; i++) logFactorials[i] = logFactorials[i - 1] + Math.log(i);
  const logChoose = (of: number, k: number): number =>
    logFactorials[of] - logFactorials[k] - logFactorials[of - k];

  let chance = 0;
  for (let k = Math.max(0, right - rest.n); k <= group.right; k++) {
    chance += Math.exp(logChoose(group.n, k) + logChoose(rest.n, right - k) - logChoose(n, right));
  }
  return chance;
}

/**
 * The two-sided chance of a total this far from zero, if each whole-number difference were as
 * likely to have the other sign. With differences of 1 and -1 this is McNemar's exact test.
 */
export function signFlip(differences: readonly number[]): number {
  const sizes = differences.filter((difference) => difference !== 0).map(Math.abs);
  const against = Math.min(
    ...[1, -1].map((sign) => differences.reduce((sum, d) => sum + Math.max(0, sign * d), 0)),
  );
  // The chance of each total on the losing side, up to the one that was seen.
  const chances = new Float64Array(against + 1);
  chances[0] = 1;
  for (const size of sizes) {
    for (let total = against; total >= 0; total--) {
      chances[total] = (chances[total] + (total >= size ? chances[total - size] : 0)) / 2;
    }
  }
  return Math.min(1, 2 * chances.reduce((a, b) => a + b));
}
