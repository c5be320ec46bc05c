import { join } from 'node:path';
import { UserError } from '../errors.ts';
import { ADAPTER_CONFIG_FILE, MANIFEST_FILE } from '../tasks/archive.ts';
import { statIfPresent } from './files.ts';

export const SWEEP_FILE = 'sweep.json';

/** For a folder that is not what was wanted: if it is another kind that Bedside knows, says what to do with it. */
export async function refuseOtherKind(folder: string): Promise<void> {
  // A trained model has an adapter's files too, so it comes first.
  const kinds = {
    [MANIFEST_FILE]:
      'a trained model, not a base model; train from it with --adapter, or export it with --format merged',
    [ADAPTER_CONFIG_FILE]:
      'a PEFT adapter; make a model of it with "bedside import", or train from it with --adapter',
    [SWEEP_FILE]: `a sweep; its winning model is ${join(folder, 'best')}`,
  };
  for (const [file, kind] of Object.entries(kinds)) {
    if (await statIfPresent(join(folder, file))) throw new UserError(`${folder} is ${kind}.`);
  }
}
