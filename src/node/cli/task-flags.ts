/** From the flags that were given to a task's options, with each path made into a file. */
import type { z } from 'zod';
import { anyOf } from '../../count.ts';
import { UserError } from '../../errors.ts';
import { fileChoiceOf } from '../../file-options.ts';
import { flagName } from '../../option-values.ts';
import { TASK_NAMES, type TaskName } from '../../tasks/descriptions.ts';
import { adjustableOptions, taskOptions } from '../../tasks/options.ts';
import { filesAt } from '../data-file.ts';
import { statIfPresent } from '../files.ts';
import { pickFlags, type Flags } from './flags.ts';

/** @param schemaOf The options that the command takes for a task. Another task's are refused. */
export async function givenOptions(
  task: TaskName,
  flags: Flags,
  schemaOf: (task: TaskName) => z.ZodObject = (each) => taskOptions[each],
): Promise<Flags> {
  const schema = schemaOf(task);
  for (const key of Object.keys(flags).filter((each) => !(each in schema.shape))) {
    const takers = TASK_NAMES.filter((other) => key in schemaOf(other).shape);
    if (takers.length === 0) continue;
    throw new UserError(`--${flagName(key)} is for ${anyOf(takers)}, not ${task}; leave it out.`);
  }
  const options: Flags = {};
  for (const [key, value] of Object.entries(pickFlags(schema, flags))) {
    options[key] = await withFilesOpened(key, schema.shape[key], value);
  }
  return options;
}

/** For several trained models. A task's flag goes to those that take it, and is refused if none does. */
export async function changesForEach(tasks: readonly TaskName[], flags: Flags): Promise<Flags[]> {
  const takes = (task: TaskName, key: string): boolean => key in adjustableOptions(task).shape;
  const unused = Object.keys(flags).find(
    (key) => TASK_NAMES.some((task) => takes(task, key)) && !tasks.some((task) => takes(task, key)),
  );
  if (unused && tasks.length === 0) {
    throw new UserError(`--${flagName(unused)} is for a trained model; name one, or leave it out.`);
  }
  const changes = [];
  for (const task of tasks) {
    const own = Object.entries(flags).filter(([key]) => takes(task, key) || key === unused);
    changes.push(await givenOptions(task, Object.fromEntries(own), adjustableOptions));
  }
  return changes;
}

async function withFilesOpened(key: string, option: object, value: unknown): Promise<unknown> {
  const choice = fileChoiceOf(option);
  if (!choice) return value;
  const paths = [value].flat().map(String);
  if (choice.several) {
    const open = async (path: string): Promise<unknown[]> =>
      choice.names.includes(path) ? [path] : filesAt(path);
    return (await Promise.all(paths.map(open))).flat();
  }
  const path = paths[0];
  if (choice.names.includes(path)) return path;
  if (paths.length === 1 && (await statIfPresent(path))?.isFile()) return (await filesAt(path))[0];
  const wanted = anyOf([...choice.names, 'the name of one file']);
  throw new UserError(`There is no file ${paths.join(' ')}; give --${flagName(key)} ${wanted}.`);
}
