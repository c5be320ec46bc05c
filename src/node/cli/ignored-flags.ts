import { anyOf } from '../../count.ts';
import { UserError } from '../../errors.ts';
import { flagName } from '../../option-values.ts';
import { parseOptions, taskOptions, type TaskName } from '../../tasks/options.ts';
import { methodsOf, optionApplies } from '../../train/methods.ts';
import { say } from './terminal.ts';

/**
 * Remarks on each flag that the method does not read, so that one script can try every method. A flag
 * that only one method reads was meant for that method, and is refused.
 */
export function checkMethodFlags(task: TaskName, given: Record<string, unknown>): void {
  const schema = taskOptions[task];
  const { method } = parseOptions(schema, given);
  const ignored = Object.keys(given).filter((option) => !optionApplies(schema, method, option));
  for (const option of ignored) {
    const [reader, ...others] = Object.keys(methodsOf(schema)).filter((each) =>
      optionApplies(schema, each, option),
    );
    if (others.length > 0) continue;
    throw new UserError(
      `The ${method} method does not use --${flagName(option)}; leave it out, or choose --method ${reader}.`,
    );
  }
  if (ignored.length === 0) return;
  const flags = anyOf(ignored.map((option) => `--${flagName(option)}`));
  say(`The ${method} method does not use ${flags}, and goes on without.`);
}
