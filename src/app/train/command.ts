/** The command that trains the model that the app would. */
import { flagName, showValue } from '../../option-values.ts';

/** What sh, cmd.exe and PowerShell all read as one plain word. */
const PLAIN = /^\w[\w.,/+-]*$/;
/** What all three read as it stands between double quotes. No quoting is safe for any text. */
const QUOTABLE = /^[\w{][\w .,:;=*?'{}/+-]*$/;

/** A value that cannot be written safely, or a folder's name, is left for the user to fill in. */
export function trainCommand(task: string, file: string, options: Record<string, unknown>): string {
  const flags = Object.entries(options).map(([key, value]) => {
    const text = showValue(value);
    const quoted = key !== 'model' && QUOTABLE.test(text) ? `"${text}"` : undefined;
    const word = PLAIN.test(text) ? text : (quoted ?? `YOUR_${key.toUpperCase()}`);
    return `--${flagName(key)} ${word}`;
  });
  return ['npx bedside train', task, file, '--out model', ...flags].join(' ');
}
