import type { z } from 'zod';
import { UserError } from '../../errors.ts';
import { flagName } from '../../option-values.ts';
import { taskOptions, type TaskName } from '../../tasks/options.ts';
import { applicableOptions, methodsOf, optionApplies } from '../../train/methods.ts';
import { say } from './terminal.ts';

/** Refuses a flag that only other tasks take. */
export function refuseOtherTasksFlags(task: TaskName, flags: Record<string, unknown>): void {
  for (const [other, { shape }] of Object.entries(taskOptions)) {
    const stray = Object.keys(shape).find(
      (key) => key in flags && !(key in taskOptions[task].shape),
    );
    if (stray)
      throw new UserError(`--${flagName(stray)} is for ${other}, not ${task}; leave it out.`);
  }
}

/** Refuses a flag that the method would ignore. `--model` passes, for scripts that try every method. */
export function refuseIgnoredFlags(schema: z.ZodObject, given: Record<string, unknown>): void {
  const read = applicableOptions(schema, given);
  const methods = Object.keys(methodsOf(schema));
  const method = typeof given.method === 'string' ? given.method : methods[0];
  const ignored = Object.keys(given).filter((option) => !(option in read));
  const refused = ignored.find((option) => option !== 'model');
  if (refused) {
    const readers = methods.filter((other) => optionApplies(schema, other, refused));
    throw new UserError(
      `The ${method} method does not use --${flagName(refused)}; leave it out, or choose a method that does (${readers.join(', ')}).`,
    );
  }
  if (ignored.length > 0) say(`The ${method} method has no base model, so --model is not used.`);
}
