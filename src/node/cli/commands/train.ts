import { count } from '../../../count.ts';
import { NotesError, UserError } from '../../../errors.ts';
import { flagName } from '../../../option-values.ts';
import { descriptionOf, type TaskName } from '../../../tasks/descriptions.ts';
import type { ModelSummary, Progress, Report } from '../../../tasks/types.ts';
import { lastingName } from '../../checkpoint.ts';
import { checkModelPath, saveModel, type SaveOptions } from '../../saved-model.ts';
import type { Flags } from '../flags.ts';
import { checkMethodFlags } from '../ignored-flags.ts';
import { columnOptions, referralOptions } from '../options.ts';
import { readLabelled, type Labelled } from '../referrals.ts';
import { saveOrRescue } from '../rescue.ts';
import { checkShortcutsFile, reportShortcuts } from '../shortcuts.ts';
import { findSplitColumn } from '../split-column.ts';
import { readStartingAdapter } from '../starting-adapter.ts';
import { stoppableMonitor } from '../stoppable.ts';
import { givenOptions } from '../task-flags.ts';
import { print, say } from '../terminal.ts';
import { UnfinishedRun } from '../unfinished-run.ts';
import { withEngine } from '../with-engine.ts';
import { duration, paragraphs } from '../words.ts';

const STAGES: Record<Progress['stage'], string> = {
  loading: 'loading the model',
  reading: 'reading the notes',
  training: 'learning',
  scoring: 'scoring',
};

const ENDINGS: Record<Report['ending'], string> = {
  finished: '',
  'no-improvement': ', until it stopped improving',
  stopped: ', until you stopped it',
};

export async function train(
  task: TaskName,
  path: string | undefined,
  flags: Flags &
    SaveOptions & { out: string; resume?: boolean } & Partial<
      Record<'shortcuts' | 'adapter' | 'referrals', string>
    >,
): Promise<void> {
  const options = await givenOptions(task, flags);
  const startFrom =
    flags.adapter === undefined ? undefined : await readStartingAdapter(flags.adapter, options);
  checkMethodFlags(task, options);
  await checkModelPath(flags.out, flags);
  const inputs = [path, flags.referrals].filter((each) => each !== undefined);
  if (flags.shortcuts) await checkShortcutsFile(task, flags.shortcuts, inputs, flags.out);
  const unfinished = new UnfinishedRun(flags.out);
  const resume = await unfinished.find(flags.resume);
  const monitor = {
    ...stoppableMonitor('Training', STAGES),
    resume,
    startFrom,
    onState: unfinished.keep,
  };
  const { documents, columns, referrals } =
    path === undefined ? noData(task, flags) : await readLabelled(task, path, flags);
  for (const key of ['model', ...(descriptionOf(task).otherBases ?? [])]) {
    if (typeof options[key] === 'string') options[key] = await lastingName(options[key]);
  }
  if (path !== undefined && typeof options.splitColumn === 'string') {
    options.splitColumn = findSplitColumn(documents, options.splitColumn, path);
  }

  const { summary, files, findings } = await withEngine(flags, (engine) =>
    engine.train(task, documents, options, monitor, columns),
  ).catch((error: unknown) => {
    throw error instanceof NotesError && path !== undefined ? error.inFile(path) : error;
  });
  await saveOrRescue(flags.out, (path) => saveModel(files, path, flags));
  await unfinished.remove();
  summary.report.warnings.forEach(say);
  say(`Saved the model to ${flags.out}.`);
  await reportShortcuts('shortcuts' in findings ? findings.shortcuts : [], flags.shortcuts);
  print(
    flags.json
      ? JSON.stringify({ ...summary, referrals })
      : describeRun(summary, referrals ? 'referral' : 'note'),
  );
}

function noData(task: TaskName, flags: Flags): Labelled {
  if (!descriptionOf(task).withoutData) {
    throw new UserError(`The ${task} task learns from notes; name a file or a folder of them.`);
  }
  const ofData = { ...columnOptions.shape, ...referralOptions.shape, splitColumn: 0, holdout: 0 };
  const stray = Object.keys(flags).find((key) => key in ofData);
  if (stray)
    throw new UserError(`--${flagName(stray)} needs notes; name a file of them, or leave it out.`);
  return { documents: [], columns: {} };
}

function describeRun(summary: ModelSummary, noun: string): string {
  const { counts, scores, seconds, device, ending } = summary.report;
  const notes = count(counts.train, noun);
  return [
    `${counts.train > 0 ? `Trained on ${notes}${ENDINGS[ending]}` : 'Learned from no labelled notes'}. The run took ${duration(seconds)} (${device.description}).`,
    scores
      ? paragraphs(descriptionOf(summary.task).scoresText(scores, summary, `held-out ${noun}`))
      : 'No notes were held out, so score it on others with "bedside evaluate".',
  ].join('\n');
}
