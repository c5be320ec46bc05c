import { call } from '../connection.ts';
import { Job } from '../job.svelte.ts';
import { isUseOnly } from '../kit/mode.ts';
import { options } from '../train/options.svelte.ts';
import { runs } from './runs.svelte.ts';

export const opening = new Job();

let last: File;

/** With no file, tries the last one again, as after its base model has been supplied. */
export async function openModel(file = last): Promise<void> {
  last = file;
  await opening.run(async (report) => {
    const model = await call((service) => service.use.openModel(file, options.device, report));
    const name = isUseOnly ? file.name : undefined;
    await runs.add({ ...model, name, source: file.name, demo: false });
  });
}
