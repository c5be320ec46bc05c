/** An axis of a plot: round numbers to mark, and where a value falls between its ends. */

export interface Scale {
  readonly ticks: readonly number[];
  /** From 0 to 1. */
  share(value: number): number;
}

const MOST_TICKS = 6;

/** For scores, so it keeps within 0 and 1. */
export function scoreScale(values: readonly number[]): Scale {
  const [least, most] = [100 * Math.min(...values), 100 * Math.max(...values)];
  const step = [1, 2, 5, 10].find((each) => (most - least) / each <= MOST_TICKS - 2) ?? 20;
  const first = Math.max(0, Math.ceil(least / step - 1.1));
  const last = Math.min(100 / step, Math.floor(most / step + 1.1));
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, i) => ((first + i) * step) / 100),
    share: (value) => ((100 * value) / step - first) / (last - first),
  };
}

/** For positive amounts, which may differ by orders of magnitude. */
export function logScale(values: readonly number[]): Scale {
  const [least, most] = [Math.log10(Math.min(...values)), Math.log10(Math.max(...values))];
  // Wide enough to hold two ticks.
  const margin = Math.max(0.08 * (most - least), 0.4 - (most - least) / 2);
  const [low, high] = [least - margin, most + margin];
  const share = (value: number): number => (Math.log10(value) - low) / (high - low);
  const decades = Array.from({ length: Math.ceil(high - low) + 1 }, (_, i) => Math.floor(low) + i);
  const choices = [[1, 2, 5], [1, 3], [1]].map((digits) =>
    decades
      .flatMap((power) => digits.map((digit) => Number(`${digit}e${power}`)))
      .filter((tick) => share(tick) >= 0 && share(tick) <= 1),
  );
  return { ticks: choices.find(({ length }) => length <= MOST_TICKS) ?? choices[2], share };
}
