/** The slow parts of the benchmark. Each leaves its result in a folder, and is not done twice. */
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { UnfinishedRun } from '../../src/node/cli/unfinished-run.ts';
import { openDataFile } from '../../src/node/data-file.ts';
import { saveExport } from '../../src/node/exchange.ts';
import type { Engine } from '../../src/tasks/engine.ts';
import type { PretrainOptions } from '../../src/tasks/pretrain/options.ts';
import { pretrain } from '../../src/tasks/pretrain/pretrain.ts';
import type { PretrainReport } from '../../src/tasks/pretrain/types.ts';

export async function cached<T>(path: string, compute: () => Promise<T>): Promise<T> {
  if (existsSync(path)) return deserialize(await readFile(path)) as T;
  const result = await compute();
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, serialize(result));
  return result;
}

/** Saves the model in `folder`. `cpuSeconds` is absent for a run that was resumed. */
export function adapt(
  engine: Engine,
  data: string,
  options: PretrainOptions,
  folder: string,
): Promise<PretrainReport & { cpuSeconds?: number }> {
  return cached(`${folder}.report`, async () => {
    const before = process.cpuUsage();
    const notes = await openDataFile(join(data, 'mtsamples', 'unlabelled.csv'), { label: '' });
    const unfinished = new UnfinishedRun(folder);
    const resume = await unfinished.find(true);
    const { files, report } = await pretrain(engine, () => notes.documents(), options, {
      resume,
      onState: unfinished.keep,
      onProgress({ loss }) {
        if (loss) console.error(`${options.objective} ${loss.step}/${loss.steps}: ${loss.value}`);
      },
    });
    await saveExport(files, folder);
    await unfinished.remove();
    const { user, system } = process.cpuUsage(before);
    return { ...report, cpuSeconds: resume ? undefined : (user + system) / 1e6 };
  });
}
