/** A sweep takes the flags of `train`, but a list wherever it can vary one. */
import { InvalidArgumentError, type Command } from 'commander';
import { z } from 'zod';
import { flagName } from '../../option-values.ts';
import { AXES, AXIS_NAMES, axisProblem, budgetOptions, parseAxis } from '../../sweep/axes.ts';
import { taskOptions } from '../../tasks/options.ts';
import { addFlags, addTaskFlags } from './flags.ts';

export function addSweepFlags(command: Command, budget: z.ZodObject = budgetOptions): Command {
  const schemas: z.ZodObject[] = Object.values(taskOptions);
  for (const name of AXIS_NAMES) {
    command.option(`--${flagName(name)} <A,B>`, AXES[name].description, (text) => {
      const values = parseAxis(name, text);
      if (values.length === 0) throw new InvalidArgumentError('It must list at least one value.');
      // The task is not known yet. It checks its methods again.
      const problems = schemas.map((schema) => axisProblem(schema, name, values));
      if (problems.every(Boolean)) throw new InvalidArgumentError(`${problems[0]}.`);
      return values;
    });
  }
  return addOtherFlags(addFlags(command, budget), AXIS_NAMES);
}

/** The flags of `train`, but for those that the command takes as lists. */
export function addOtherFlags(command: Command, lists: readonly string[]): Command {
  const shared = Object.entries(taskOptions).map(([task, { shape }]) => [
    task,
    z.object(Object.fromEntries(Object.entries(shape).filter(([name]) => !lists.includes(name)))),
  ]);
  return addTaskFlags(command, Object.fromEntries(shared));
}
