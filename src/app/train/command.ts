/** The command that trains the model that the app would. */
import { flagName } from '../../option-values.ts';

/** What sh, cmd.exe and PowerShell all read as one plain word. No quoting is safe in all three. */
const PLAIN = /^\w[\w.,/+-]*$/;

/** A value that is not plain, such as a folder's name, is left for the user to fill in. */
export function trainCommand(task: string, file: string, options: Record<string, unknown>): string {
  const flags = Object.entries(options).map(([key, value]) => {
    const text = String(value);
    return `--${flagName(key)} ${PLAIN.test(text) ? text : `YOUR_${key.toUpperCase()}`}`;
  });
  return ['npx bedside train', task, file, '--out model', ...flags].join(' ');
}
