import { NotesError } from '../../../errors.ts';
import { parsePretrainOptions, pretrainOptions } from '../../../tasks/pretrain/options.ts';
import { describePretraining } from '../../../tasks/pretrain/wording.ts';
import type { Progress } from '../../../tasks/types.ts';
import { lastingName } from '../../checkpoint.ts';
import { openDataFile } from '../../data-file.ts';
import { saveExport } from '../../exchange.ts';
import { checkNewFolder } from '../../files.ts';
import { pickFlags, type Flags } from '../flags.ts';
import { givenColumns } from '../options.ts';
import { sayWarnings } from '../read.ts';
import { saveOrRescue } from '../rescue.ts';
import { stoppableMonitor } from '../stoppable.ts';
import { print, say } from '../terminal.ts';
import { UnfinishedRun } from '../unfinished-run.ts';
import { withEngine } from '../with-engine.ts';
import { duration, paragraphs } from '../words.ts';

const STAGES: Record<Progress['stage'], string> = {
  loading: 'loading the notes and the model',
  reading: 'preparing',
  training: 'learning',
  scoring: 'scoring and merging',
};

export async function pretrainModel(
  path: string,
  flags: Flags & { out: string; resume?: boolean },
): Promise<void> {
  const options = pickFlags(pretrainOptions, flags);
  const { objective, model } = parsePretrainOptions(options);
  if (objective === 'category') options.categoryColumn ??= 'category';
  options.model = await lastingName(model);
  await checkNewFolder(flags.out);
  // With no column taken for labels, any can give the categories.
  const data = await openDataFile(path, { ...givenColumns(flags), label: '' });
  const unfinished = new UnfinishedRun(flags.out);
  const resume = await unfinished.find(flags.resume);
  const monitor = { ...stoppableMonitor('Pretraining', STAGES), resume, onState: unfinished.keep };

  const { files, report } = await withEngine(flags, async (engine) => {
    const { pretrain } = await import('../../../tasks/pretrain/pretrain.ts');
    return pretrain(engine, () => data.documents(), options, monitor);
  }).catch((error: unknown) => {
    throw error instanceof NotesError ? error.inFile(path) : error;
  });
  await saveOrRescue(flags.out, (folder) => saveExport(files, folder));
  await unfinished.remove();
  sayWarnings(data);
  report.warnings.forEach(say);
  say(`Saved the model to ${flags.out}. Give that folder to any command as --model.`);
  const time = `The run took ${duration(report.seconds)} (${report.device.description}).`;
  print(flags.json ? JSON.stringify(report) : paragraphs([...describePretraining(report), time]));
}
