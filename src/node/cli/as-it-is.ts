/** Lets a checkpoint that has a task's head stand where a trained model is wanted. */
import { dirname, join } from 'node:path';
import { isUserError, UserError } from '../../errors.ts';
import { parseJson } from '../../json.ts';
import { isHubName } from '../../model/hub-name.ts';
import { CONFIG_FILE } from '../../model/source.ts';
import { MANIFEST_FILE } from '../../tasks/archive.ts';
import { descriptionOf, TASK_NAMES, type TaskName } from '../../tasks/descriptions.ts';
import { openCheckpoint } from '../checkpoint.ts';
import { statIfPresent } from '../files.ts';
import { showDownload } from './terminal.ts';

/** The task that runs it. Undefined if the path does not name a checkpoint. */
export async function taskOfCheckpoint(path: string): Promise<TaskName | undefined> {
  if (!(await namesCheckpoint(path))) return undefined;
  const opening = openCheckpoint(path, {
    onDownload: showDownload,
    accept: ({ json }) => void taskFor(path, json),
  });
  const source = await opening.catch((error: unknown) => {
    if (!isUserError(error)) throw error;
    throw new UserError(`There is no trained model at ${path}. ${error.message}`);
  });
  return taskFor(path, parseJson((await (await source.open(CONFIG_FILE))?.text()) ?? ''));
}

/** A mistyped path into a folder that exists is not sent to the Hub, nor is a bare word. */
async function namesCheckpoint(path: string): Promise<boolean> {
  const stats = await statIfPresent(path);
  if (!stats) {
    return isHubName(path) && !path.endsWith('.zip') && !(await statIfPresent(dirname(path)));
  }
  if (!stats.isDirectory() || (await statIfPresent(join(path, MANIFEST_FILE)))) return false;
  return Boolean(await statIfPresent(join(path, CONFIG_FILE)));
}

function taskFor(name: string, config: unknown): TaskName {
  const { architectures = [] } = (config ?? {}) as { architectures?: unknown };
  const task = TASK_NAMES.find((each) =>
    [architectures].flat().some((own) => descriptionOf(each).runsAsItIs?.test(String(own))),
  );
  if (task) return task;
  throw new UserError(
    `${name} is a base model with no head that runs as it is; give it to "bedside train" as --model.`,
  );
}
