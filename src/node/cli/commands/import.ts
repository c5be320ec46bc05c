import { importOptions } from '../../../tasks/exchange/import-options.ts';
import { readPeft } from '../../exchange.ts';
import { checkModelPath, saveModel, type SaveOptions } from '../../saved-model.ts';
import { pickFlags, type Flags } from '../flags.ts';
import { print, say } from '../terminal.ts';
import { withEngine } from '../with-engine.ts';

export async function importModel(
  folder: string,
  flags: Flags & SaveOptions & { out: string },
): Promise<void> {
  const adapter = await readPeft(folder);
  await checkModelPath(flags.out, flags);
  const options = pickFlags(importOptions, flags);
  const { summary, files } = await withEngine(flags, async (engine) =>
    (await import('../../../tasks/exchange/import.ts')).importPeft(engine, adapter, options),
  );
  await saveModel(files, flags.out, flags);
  summary.report.warnings.forEach(say);
  if (!options.labels)
    say('PEFT saves no label names, so they are LABEL_0 and on; --labels names them.');
  say(`Saved the model to ${flags.out}.`);
  if (flags.json) print(JSON.stringify(summary));
}
