/** From axes to trials: no two alike, in an order that is useful wherever a budget cuts it. */
import type { z } from 'zod';
import { UserError } from '../errors.ts';
import { sum } from '../numbers.ts';
import { methodsOf, optionApplies } from '../train/methods.ts';
import { AXES, type Axes, type AxisName } from './axes.ts';
import { settingKey, type Setting, type Trial } from './record.ts';

const MAX_TRIALS = 1000;

type Value = string | number | undefined;

/** Every setting is tried with one seed before any is tried with the next. */
export function trialsOf(schema: z.ZodObject, axes: Axes): Trial[] {
  const methods = Object.keys(methodsOf(schema));
  const seeds = [...new Set(axes.seed ?? [0])];
  const grids = [...new Set(axes.method ?? methods.slice(0, 1))].map((method) =>
    valuesFor(schema, method, axes),
  );
  const sizes = grids.map((grid) => grid.reduce((size, [, values]) => size * values.length, 1));
  const size = seeds.length * sizes.reduce((a, b) => a + b);
  if (size > MAX_TRIALS) {
    throw new UserError(
      `That makes ${size.toLocaleString('en')} trials, over the limit of ${MAX_TRIALS.toLocaleString('en')}; list fewer values.`,
    );
  }
  const settings = spreadOut(withZeroShot(schema, grids.flatMap(combinations)));
  if (settings.length === 0) {
    throw new UserError(
      'template' in methodsOf(schema)
        ? 'Only the template method can do with 0 shots; add it, or list more shots.'
        : 'With 0 shots there are no settings to compare; list more shots.',
    );
  }
  return seeds
    .flatMap((seed) => settings.map((setting) => ({ setting, seed })))
    .map((trial, i) => ({ id: i + 1, ...trial }));
}

/** The distinct values of each axis that the method reads. Undefined is "all notes" or "none frozen". */
function valuesFor(schema: z.ZodObject, method: string, axes: Axes): [AxisName, Value[]][] {
  const usualRate = methodsOf(schema)[method].rate ?? 0;
  const usual = schema.parse({}) as Setting;
  const rateOf = (rate: number | string): number =>
    typeof rate === 'number' ? rate : Number((parseFloat(rate) * usualRate).toPrecision(6));
  const all: [AxisName, readonly Value[]][] = [
    ['method', [method]],
    ['model', axes.model ?? [usual.model]],
    ['rank', axes.rank ?? [usual.rank]],
    ['learningRate', (axes.learningRate ?? ['1x']).map(rateOf)],
    ['shots', (axes.shots ?? ['all']).map((shots) => (shots === 'all' ? undefined : shots))],
    ['frozenLayers', (axes.frozenLayers ?? [0]).map((frozen) => frozen || undefined)],
  ];
  return all
    .filter(([name]) => optionApplies(schema, method, AXES[name].option))
    .map(([name, values]) => [name, [...new Set(values)]]);
}

function combinations(grid: [AxisName, Value[]][]): Setting[] {
  return grid.reduce(
    (settings, [name, values]) =>
      settings.flatMap((setting) =>
        values.map((value) => (value === undefined ? setting : { ...setting, [name]: value })),
      ),
    [{} as Setting],
  );
}

/** With no shots only a template has anything to go on, and it learns nothing, at any rate. */
function withZeroShot(schema: z.ZodObject, settings: readonly Setting[]): Setting[] {
  const possible = settings.flatMap((setting) => {
    if (setting.shots !== 0) return setting;
    const { method, model } = setting;
    return methodsOf(schema)[method].options.includes('template')
      ? { method, model, shots: 0 }
      : [];
  });
  return [...new Map(possible.map((setting) => [settingKey(setting), setting])).values()];
}

/**
 * Methods take turns. Each takes the setting whose values it has tried least; after that, the one
 * whose pairs of values the whole sweep has tried least.
 */
function spreadOut(settings: readonly Setting[]): Setting[] {
  const counters = new Map<string, { uses: number }>();
  const counter = (key: string): { uses: number } => {
    const found = counters.get(key) ?? { uses: 0 };
    counters.set(key, found);
    return found;
  };
  const names = ['model', 'rank', 'learningRate', 'shots', 'frozenLayers'] as const;
  const left = settings.map((setting) => {
    const values = names.map((name) => `${name}=${setting[name]}`);
    const levels = [
      [setting.method],
      values.map((value) => `${setting.method}\n${value}`),
      values.flatMap((value, i) => values.slice(i).map((other) => `${value}\n${other}`)),
    ];
    return { setting, levels: levels.map((keys) => keys.map(counter)) };
  });

  const leastUsed = (candidates: typeof left, level: number): typeof left => {
    const uses = candidates.map(({ levels }) => sum(levels[level], (c) => c.uses));
    const least = Math.min(...uses);
    return candidates.filter((_, i) => uses[i] === least);
  };

  const ordered: Setting[] = [];
  while (left.length > 0) {
    const { method } = leastUsed(left, 0)[0].setting;
    const own = left.filter(({ setting }) => setting.method === method);
    const [next] = leastUsed(leastUsed(own, 1), 2);
    left.splice(left.indexOf(next), 1);
    for (const used of next.levels.flat()) used.uses++;
    ordered.push(next.setting);
  }
  return ordered;
}
