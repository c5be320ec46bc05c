import type { Setting, Sweep, TrialResult } from '../record.ts';

/** A score, a failure or nothing yet, for each setting and seed. */
export function sweepOf(
  rows: [Setting, (number | 'failed' | undefined)[], Partial<TrialResult>?][],
): Sweep {
  const trials = rows[0][1].flatMap((_, seed) =>
    rows.map(([setting, outcomes, own]) => {
      const value = outcomes[seed];
      if (typeof value !== 'number') return { setting, seed, failure: value };
      const result = {
        score: { value, low: 0, high: 1 },
        ...{ seconds: 2, secondsToPeak: 1, notes: 2 * (setting.shots ?? 50), labels: 2 },
        ...{ bytes: 1, device: 'CPU', warnings: [], ...own },
      };
      return { setting, seed, result };
    }),
  );
  return {
    formatVersion: 1,
    task: 'classify',
    fingerprints: { notes: 0, options: 0 },
    counts: { train: 100, validation: 25, test: 20 },
    warnings: [],
    bases: [],
    seconds: 1,
    trials: trials.map((trial, i) => ({ id: i + 1, ...trial })),
  };
}
