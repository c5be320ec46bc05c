/** Each task's options. This file is safe to import without TensorFlow.js. */
import { z } from 'zod';
import { UserError } from '../errors.ts';
import { methodsOf, type Method } from '../train/methods.ts';
import type { TrainingOptions } from '../train/options.ts';
import type { OptionsSchema } from './description.ts';
import { descriptionOf, TASK_NAMES, type TaskName, type Tasks } from './descriptions.ts';

export { isTaskName, type TaskName } from './descriptions.ts';

export const taskOptions = Object.fromEntries(
  TASK_NAMES.map((task) => [task, descriptionOf(task).options]),
) as { readonly [Name in TaskName]: OptionsSchema<Tasks[Name]['options']> };

/** Those that may change when a saved model is loaded. */
export function adjustableOptions(task: TaskName): z.ZodObject {
  const { options, adjustable = [] } = descriptionOf(task);
  return z.object(Object.fromEntries(adjustable.map((name) => [name, options.shape[name]])));
}

/** The base models that a run needs. The adapter is on the first. */
export function baseNames(task: TaskName, options: TrainingOptions): string[] {
  if (!methodOf(task, options).needsBase) return [];
  const given: Record<string, unknown> = options;
  const others = descriptionOf(task).otherBases?.map((option) => given[option]) ?? [];
  return [options.model, ...others.filter((name) => typeof name === 'string')];
}

export function methodOf(task: TaskName, options: { readonly method?: unknown }): Method {
  return methodsOf(taskOptions[task])[String(options.method)];
}

/** As the first task that offers it has it, which is as all have it that give it an adapter. */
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

export function parseTaskOptions<Name extends TaskName>(
  task: Name,
  options: unknown,
): Tasks[Name]['options'] {
  return parseOptions<z.ZodType<Tasks[Name]['options']>>(taskOptions[task], options);
}
