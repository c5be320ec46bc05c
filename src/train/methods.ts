/** The ways to adapt a base model, as plain data. Safe to import without TensorFlow.js. */
import { z } from 'zod';

/** What can attach to a checkpoint. */
export type AdapterKind = 'lora' | 'ia3' | 'prompt' | 'p-tuning' | 'prefix' | 'full';

export const OPTIMISERS = ['adamw', 'adafactor'] as const;
export type OptimiserName = (typeof OPTIMISERS)[number];

export interface Method {
  readonly title: string;
  /** One sentence for someone who is not a specialist. */
  readonly description: string;
  readonly needsBase: boolean;
  readonly adapter?: AdapterKind;
  /** The default peak learning rate. A method without one takes no training steps. */
  readonly rate?: number;
  /** The options that it reads, of those that only some methods do. */
  readonly options: readonly string[];
}

export type Methods = Readonly<Record<string, Method>>;

/** Those that do not depend on the task. A task may add its own, or leave some out. */
export const METHODS = {
  lora: {
    title: 'LoRA',
    description: "Learns small corrections to the model's layers. The usual choice.",
    needsBase: true,
    adapter: 'lora',
    rate: 1e-3,
    options: ['rank', 'alpha', 'dropout', 'modules', 'layers'],
  },
  ia3: {
    title: 'IA³',
    description: "Learns to turn the model's own signals up or down, with very few numbers.",
    needsBase: true,
    adapter: 'ia3',
    rate: 1e-2,
    options: ['layers'],
  },
  prompt: {
    title: 'Prompt tuning',
    description: 'Learns a few artificial words to put before every note.',
    needsBase: true,
    adapter: 'prompt',
    rate: 1e-2,
    options: ['promptLength'],
  },
  'p-tuning': {
    title: 'P-tuning',
    description: 'Prompt tuning in which a small network writes the artificial words.',
    needsBase: true,
    adapter: 'p-tuning',
    rate: 1e-3,
    options: ['promptLength'],
  },
  prefix: {
    title: 'Prefix tuning',
    description: 'Learns a short artificial context for every layer of the model.',
    needsBase: true,
    adapter: 'prefix',
    rate: 1e-2,
    options: ['promptLength'],
  },
  full: {
    title: 'Full fine-tuning',
    description: 'Retrains the whole model, or its top layers. The slowest, with the largest file.',
    needsBase: true,
    adapter: 'full',
    rate: 5e-5,
    options: ['layers'],
  },
  head: {
    title: 'Head only',
    description: 'Leaves the model as it is, and learns only to read its output. Quick.',
    needsBase: true,
    options: [],
  },
  baseline: {
    title: 'Word counts',
    description: 'Counts words, with no language model. The quickest, and the score to beat.',
    needsBase: false,
    options: [],
  },
} as const satisfies Methods;

const tables = new WeakMap<object, Methods>();

/** The `method` option of a task that offers these methods. The first is the default. */
export function methodOption<Name extends string>(
  methods: Readonly<Record<Name, Method>>,
): z.ZodDefault<z.ZodEnum<{ [Own in Name]: Own }>> {
  const names = Object.keys(methods) as Name[];
  const option = z
    .enum(names)
    .default(names[0] as never)
    .meta({ title: 'Method', description: 'What is trained.' });
  tables.set(option, methods);
  return option;
}

/** The methods that a task's options offer. */
export function methodsOf(schema: z.ZodObject): Methods {
  const methods = tables.get(schema.shape.method as object);
  if (!methods) throw new Error('The method option must come from methodOption.');
  return methods;
}

/**
 * Whether a method reads an option. An option applies to all, unless some method lists it, or its
 * metadata says that it `needs` a `base` model or training `steps`.
 */
export function optionApplies(schema: z.ZodObject, methodName: string, option: string): boolean {
  const methods = methodsOf(schema);
  const { needsBase, rate, options } = methods[methodName];
  if (options.includes(option)) return true;
  const isSpecial = (method: Method): boolean => method.options.includes(option);
  if (Object.values({ ...METHODS, ...methods }).some(isSpecial)) return false;
  const needs = (schema.shape[option] as z.ZodType | undefined)?.meta()?.needs;
  return needs === 'steps' ? rate !== undefined : needs !== 'base' || needsBase;
}

/** The given options, less those that their method would ignore. */
export function applicableOptions(
  schema: z.ZodObject,
  given: Record<string, unknown>,
): Record<string, unknown> {
  const method = z.parse(schema.shape.method as z.ZodType<string>, given.method);
  return Object.fromEntries(
    Object.entries(given).filter(([option]) => optionApplies(schema, method, option)),
  );
}
