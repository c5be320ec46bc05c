import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isUserError, UserError } from '../../errors.ts';
import { say } from './terminal.ts';

/** The path was fine when training began, but a disk can fill and another run can get there first. */
export async function saveOrRescue(
  out: string,
  save: (path: string) => Promise<void>,
): Promise<void> {
  try {
    await save(out);
  } catch (error) {
    if (!isUserError(error)) throw error;
    const rescue = await mkdtemp(join(tmpdir(), 'bedside-model-'));
    say(error.message);
    await save(rescue);
    throw new UserError(`The model was saved to ${rescue} instead; move it somewhere lasting.`);
  }
}
