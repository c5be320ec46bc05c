/** What a sweep varies. Flags, form fields and validation all come from here. */
import { z } from 'zod';
import { UserError } from '../errors.ts';
import { describeValues } from '../option-values.ts';
import { methodsOf } from '../train/methods.ts';
import { trainingOptions } from '../train/options.ts';

/** The values to try. An axis that is left out takes the task's default, or see `withDefaultAxes`. */
export interface Axes {
  readonly method?: readonly string[];
  readonly model?: readonly string[];
  readonly rank?: readonly number[];
  /** `3x` is three times the method's own default, since methods need very different rates. */
  readonly learningRate?: readonly (number | `${number}x`)[];
  readonly shots?: readonly (number | 'all')[];
  /** How many blocks are left as they are, counted from the bottom. */
  readonly frozenLayers?: readonly number[];
  readonly seed?: readonly number[];
}

export type AxisName = keyof Axes;

export interface Axis {
  readonly title: string;
  readonly description: string;
  /** The training option that it sets. */
  readonly option: string;
  /** One value. */
  readonly value: z.ZodType;
  /** A value that may be given in words, and how a complaint describes it. */
  readonly word?: { readonly pattern: RegExp; readonly description: string };
}

const { model, rank, learningRate, shots, seed } = trainingOptions.shape;

export const AXES: Readonly<Record<AxisName, Axis>> = {
  method: {
    title: 'Methods',
    description: 'The methods to try.',
    option: 'method',
    value: z.string(),
  },
  model: {
    title: 'Base models',
    description: 'The base models to try: Hub names or folders.',
    option: 'model',
    value: model.unwrap(),
  },
  rank: {
    title: 'LoRA ranks',
    description: 'The ranks to try, as in 4,16.',
    option: 'rank',
    value: rank.unwrap(),
  },
  learningRate: {
    title: 'Learning rates',
    description: "Rates, or multiples of each method's default, as in 0.001 or 0.3x,1x,3x.",
    option: 'learningRate',
    value: learningRate.unwrap(),
    word: { pattern: /^(?=.*[1-9])\d*\.?\d+x$/, description: 'a multiple such as 3x' },
  },
  shots: {
    title: 'Notes per label',
    description:
      'How many notes to train on, as in 4,16,all: of each label for classify and triage, and otherwise in all.',
    option: 'shots',
    value: shots.unwrap(),
    word: { pattern: /^all$/, description: 'all' },
  },
  frozenLayers: {
    title: 'Frozen layers',
    description: 'How many blocks stay as they are, counted from the bottom, as in 0,3.',
    option: 'layers',
    value: z.int().min(0),
  },
  seed: {
    title: 'Seeds',
    description: 'Each setting is tried with every seed, as in 0,1,2, and its scores are averaged.',
    option: 'seed',
    value: seed.unwrap(),
  },
};

export const AXIS_NAMES = Object.keys(AXES) as AxisName[];

/** Limits on the whole sweep, earlier sittings included. A trial that has begun is finished. */
export const budgetOptions = z.object({
  minutes: z.number().positive().optional().meta({
    title: 'Most minutes',
    description: 'Start no trial once the sweep has taken this long in all.',
  }),
  trials: z.int().min(1).optional().meta({
    title: 'Most trials',
    description: 'Stop once the sweep has this many trials in all.',
  }),
});

export type Budget = z.output<typeof budgetOptions>;

/** A method of each kind, with the two settings that most often matter. */
const DEFAULT_AXES = {
  method: ['baseline', 'head', 'lora', 'ia3', 'prefix'],
  rank: [8, 32],
  learningRate: ['1x', '3x'],
} as const satisfies Axes;

/** The default grid stands in until the user has named something other than seeds to compare. */
export function withDefaultAxes(schema: z.ZodObject, given: Axes): Axes {
  const named = Object.entries(given).filter(([, values]) => values?.length);
  const axes = Object.fromEntries(named) as Axes;
  if (named.some(([name, values]) => name !== 'seed' && values.length > 1)) return axes;
  const offered = Object.keys(methodsOf(schema));
  const method: string[] = DEFAULT_AXES.method.filter((name) => offered.includes(name));
  // Where an adapter is not the usual way, as in `features`, it needs labels that few notes have.
  if (!axes.method && !method.includes(offered[0])) {
    return { method: offered.filter((name) => !method.includes(name)), ...axes };
  }
  return { ...DEFAULT_AXES, method, ...axes };
}

/** The values in a list with commas. What is not valid stays as text, for `axisProblem` to find. */
export function parseAxis(name: AxisName, text: string): (string | number)[] {
  const isText = AXES[name].value instanceof z.ZodString;
  const items = text.split(isText ? ',' : /[\s,]/).map((item) => item.trim());
  return items
    .filter(Boolean)
    .map((item) => (isText || !Number.isFinite(Number(item)) ? item : Number(item)));
}

/** Why the values will not do for a task with these options, or undefined if they will. */
export function axisProblem(
  schema: z.ZodObject,
  name: AxisName,
  values: readonly unknown[],
): string | undefined {
  const { word } = AXES[name];
  const value = name === 'method' ? z.enum(Object.keys(methodsOf(schema))) : AXES[name].value;
  const fits = (each: unknown): boolean =>
    value.safeParse(each).success || (typeof each === 'string' && !!word?.pattern.test(each));
  if (Array.isArray(values) && values.every(fits)) return undefined;
  const list = describeValues({ type: 'array', items: z.toJSONSchema(value) });
  return `It must be ${list}${word ? `, or ${word.description}` : ''}`;
}

export function checkAxes(schema: z.ZodObject, axes: Axes): void {
  for (const [name, values = []] of Object.entries(axes)) {
    if (!Object.hasOwn(AXES, name)) {
      throw new UserError(`A sweep cannot vary "${name}"; choose from ${AXIS_NAMES.join(', ')}.`);
    }
    const problem = axisProblem(schema, name as AxisName, values);
    if (problem) throw new UserError(`The list for "${name}" is not valid. ${problem}.`);
  }
}
