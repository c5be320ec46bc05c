/** Settings compared over their seeds, by their validation scores alone. */
import { mean } from '../numbers.ts';
import {
  settingKey,
  wasTried,
  type Setting,
  type Sweep,
  type Trial,
  type TrialResult,
} from './record.ts';

/** Its figures are means over its seeds. */
export interface Standing {
  /** From 1, the best. */
  readonly place: number;
  readonly setting: Setting;
  /** The trial whose model stands for the setting: its first seed, and so not its luckiest. */
  readonly trial: number;
  readonly seeds: number;
  readonly score: number;
  /** The scores' sample standard deviation. Absent with one seed. */
  readonly deviation?: number;
  readonly seconds: number;
  readonly secondsToPeak: number;
  readonly notes: number;
  readonly notesPerLabel: number;
  /** These two are absent for a method with no base model. */
  readonly parameters?: TrialResult['parameters'];
  readonly efficiency?: number;
}

type Done = Trial & { result: TrialResult };

/**
 * Best first. A seed counts once every setting has been tried with it: seeds draw the shots, so a
 * setting that had reached an easy one would otherwise gain on the rest. A setting that failed with
 * some seed comes after those that did not, and a tie goes to the fewest trained parameters.
 */
export function standingsOf({ trials }: Pick<Sweep, 'trials'>): Standing[] {
  const unfinished = new Set(trials.filter((trial) => !wasTried(trial)).map(({ seed }) => seed));
  unfinished.delete(trials[0].seed);
  const groups = new Map<string, Done[]>();
  for (const trial of trials) {
    if (!trial.result || unfinished.has(trial.seed)) continue;
    const key = settingKey(trial.setting);
    groups.set(key, [...(groups.get(key) ?? []), trial as Done]);
  }
  const size = ({ parameters }: Pick<Standing, 'parameters'>): number => parameters?.trainable ?? 0;
  const ranked = [...groups.values()]
    .map(summarise)
    .sort((a, b) => b.seeds - a.seeds || b.score - a.score || size(a) - size(b));
  const efficiencies = efficiencyScores(
    ranked.map(({ secondsToPeak, parameters }) =>
      parameters ? [secondsToPeak, parameters.trainable, parameters.total] : undefined,
    ),
  );
  return ranked.map((each, i) => ({ ...each, place: i + 1, efficiency: efficiencies[i] }));
}

function summarise(trials: readonly Done[]): Omit<Standing, 'place'> {
  const results = trials.map(({ result }) => result);
  const scores = results.map(({ score }) => score.value);
  const [seeds, score] = [scores.length, mean(scores)];
  const spread = Math.hypot(...scores.map((each) => each - score));
  return {
    setting: trials[0].setting,
    trial: trials[0].id,
    seeds,
    score,
    deviation: seeds > 1 ? spread / Math.sqrt(seeds - 1) : undefined,
    seconds: mean(results.map(({ seconds }) => seconds)),
    secondsToPeak: mean(results.map(({ secondsToPeak }) => secondsToPeak)),
    notes: mean(results.map(({ notes }) => notes)),
    notesPerLabel: mean(results.map(({ notes, labels }) => notes / labels)),
    parameters: results[0].parameters,
  };
}

/**
 * One less the mean of a row's costs, each scaled from 0 for the least to 1 for the most. A cost
 * that is the same in every row scales to 0.
 */
export function efficiencyScores(
  rows: readonly (readonly number[] | undefined)[],
): (number | undefined)[] {
  const known = rows.filter((row) => row !== undefined);
  const ranges = (known[0] ?? []).map((_, i) => {
    const costs = known.map((row) => row[i]);
    return [Math.min(...costs), Math.max(...costs)];
  });
  return rows.map(
    (row) => row && 1 - mean(ranges.map(([low, high], i) => (row[i] - low) / (high - low || 1))),
  );
}
