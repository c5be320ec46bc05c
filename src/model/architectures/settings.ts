/** The schemas that architectures read config.json with. */
import { z } from 'zod';
import type { Activation } from '../../tensor/kernels.ts';

/** The value of a key in config.json. One that the schema refuses ends the loading, by its name. */
export type ReadSetting = <T>(key: string, schema: z.ZodType<T>) => T;

export const size = z.int().positive();
/** Bounded, because a model is laid out before it is known to fit. */
export const layerCount = size.max(1000);
export const even = size.multipleOf(2);
export const flag = z.boolean().default(false);
export const flagOn = z.boolean().default(true);
export const positive = z.number().positive();
export const rate = z.number().min(0).lt(1);

/** Room for the special tokens and some text. */
export const FEWEST_POSITIONS = 8;

/** With no table to bound them, some models allow more than one pass has the memory for. */
export const rotaryPositions = size
  .min(FEWEST_POSITIONS)
  .transform((count) => Math.min(count, 8192));

export function divisorOf(whole: number): z.ZodType<number> {
  return size.refine((part) => whole % part === 0);
}

/** For a setting of which only Transformers' default is supported. */
export function only<T extends string | number | boolean>(value: T): z.ZodType<T> {
  return z.literal(value).default(value as never);
}

/** One of `names`. The refusal of any other says which `thing` was asked for. */
export function named<Name extends string>(names: readonly Name[], thing: string): z.ZodType<Name> {
  return z.unknown().transform((value, context) => {
    const name = names.find((each) => each === value);
    if (name !== undefined) return name;
    const params = { asked: `the ${thing} ${JSON.stringify(value).slice(0, 40)}` };
    context.issues.push({ code: 'custom', input: value, params });
    return z.NEVER;
  });
}

/** By their names in Transformers. */
const ACTIVATIONS = {
  gelu: 'gelu',
  gelu_new: 'geluTanh',
  gelu_fast: 'geluTanh',
  gelu_pytorch_tanh: 'geluTanh',
  relu: 'relu',
  silu: 'silu',
  swish: 'silu',
} as const satisfies Record<string, Activation>;
type ActivationName = keyof typeof ACTIVATIONS;

export function activation(usual: ActivationName): z.ZodType<Activation> {
  const names = Object.keys(ACTIVATIONS) as ActivationName[];
  return z
    .enum(names)
    .default(usual)
    .transform((name) => ACTIVATIONS[name]);
}
