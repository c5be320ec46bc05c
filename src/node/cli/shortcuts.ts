/** A triage run's shortcut report. It quotes the notes, so it goes only to a file that the user names. */
import { resolve, sep } from 'node:path';
import { count } from '../../count.ts';
import { UserError } from '../../errors.ts';
import type { TaskName } from '../../tasks/options.ts';
import type { Shortcut } from '../../tasks/classify/types.ts';
import { checkOutputFile, writeOutputFile } from './output.ts';
import { say } from './terminal.ts';

const FORMAT_VERSION = 1;

export async function checkShortcutsFile(
  task: TaskName,
  file: string,
  inputs: readonly string[],
  model: string,
): Promise<void> {
  if (task !== 'triage')
    throw new UserError(`--shortcuts is for triage, not ${task}; leave it out.`);
  if ((resolve(file) + sep).startsWith(resolve(model) + sep)) {
    throw new UserError(
      'The shortcut report quotes the notes, which a saved model must not; give --shortcuts a file outside --out.',
    );
  }
  for (const input of inputs) await checkOutputFile(file, input, '--shortcuts');
}

export async function reportShortcuts(
  shortcuts: readonly Shortcut[] = [],
  file?: string,
): Promise<void> {
  const found = count(shortcuts.length, 'possible shortcut');
  if (file) {
    const report = { formatVersion: FORMAT_VERSION, shortcuts };
    await writeOutputFile(file, [JSON.stringify(report, null, 2), '\n']);
    say(`Wrote ${found} to ${file}; to train without some, name them with --mask.`);
  } else if (shortcuts.length > 0) {
    say(`Found ${found} (names, places or stock text); --shortcuts FILE lists them.`);
  }
}
