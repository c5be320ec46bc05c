/** Each task's options. This file is safe to import without TensorFlow.js. */
import type { z } from 'zod';
import { UserError } from '../errors.ts';
import { methodsOf, type Method } from '../train/methods.ts';
import { classifyOptions } from './classify/options.ts';
import { triageOptions } from './triage/options.ts';

export const taskOptions = { classify: classifyOptions, triage: triageOptions };

export type TaskName = keyof typeof taskOptions;

export function isTaskName(name: string): name is TaskName {
  return Object.hasOwn(taskOptions, name);
}

/** A method's name means the same in every task that offers it. */
export function methodNamed(name: string): Method {
  const offering = Object.values(taskOptions)
    .map(methodsOf)
    .find((methods) => Object.hasOwn(methods, name));
  if (!offering) throw new UserError(`There is no method "${name}".`);
  return offering[name];
}

/** The options with their defaults filled in, or an error that names the first bad one. */
export function parseOptions<Schema extends z.ZodType>(
  schema: Schema,
  options: unknown,
): z.output<Schema> {
  const result = schema.safeParse(options);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  const subject = path.length > 0 ? `The option "${String(path[0])}" is` : 'The options are';
  throw new UserError(`${subject} not valid (${message}).`);
}
