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
  const shared = Object.entries(taskOptions).map(([task, { shape }]) => [
    task,
    z.object(Object.fromEntries(Object.entries(shape).filter(([name]) => !(name in AXES)))),
  ]);
  return addTaskFlags(addFlags(command, budget), Object.fromEntries(shared));
}
