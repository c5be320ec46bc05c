import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { isUserError, UserError } from '../../errors.ts';
import { explainingRefusal } from '../files.ts';
import { say } from './terminal.ts';
import { duration } from './words.ts';

type Save = (path: string) => Promise<void>;

const SECONDS_BETWEEN_TRIES = 2;

/**
 * The path was fine when training began, but a disk can fill and another run can get there first.
 * @param patience Seconds to go on trying if the temporary folder fails too. Waiting for longer than
 * the run took would cost more than running it again.
 */
export async function saveOrRescue(
  out: string,
  save: Save,
  patience = process.uptime(),
): Promise<void> {
  const refusal = await refusalOf(() => save(out));
  if (!refusal) return;
  say(refusal.message);
  const rescue = await saveAside(save);
  if (rescue) {
    throw new UserError(`The model was saved to ${rescue} instead; move it somewhere lasting.`);
  }
  say(`The model is still in memory, and saving it will be tried for ${duration(patience)}.`);
  for (let waited = 0; waited < patience; waited += SECONDS_BETWEEN_TRIES) {
    await setTimeout(1000 * SECONDS_BETWEEN_TRIES);
    if (!(await refusalOf(() => save(out)))) return;
  }
  throw new UserError(
    `The model could not be saved to ${out}; put that right, then run this again with --resume.`,
  );
}

/** @returns the temporary folder that now holds it, if one would */
async function saveAside(save: Save): Promise<string | undefined> {
  let folder: string | undefined;
  const refusal = await refusalOf(() =>
    explainingRefusal('write', tmpdir(), async () =>
      save((folder = await mkdtemp(join(tmpdir(), 'bedside-model-')))),
    ),
  );
  if (!refusal) return folder;
  if (folder) await rm(folder, { recursive: true, force: true });
  return undefined;
}

async function refusalOf(action: () => Promise<void>): Promise<UserError | undefined> {
  try {
    await action();
    return undefined;
  } catch (error) {
    if (isUserError(error)) return error;
    throw error;
  }
}
