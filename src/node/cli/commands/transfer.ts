import { NotesError, UserError } from '../../../errors.ts';
import { measureTransfer, planTransfer, transferText } from '../../../sweep/transfer.ts';
import { parseTaskOptions, type TaskName } from '../../../tasks/options.ts';
import { lastingName } from '../../checkpoint.ts';
import type { Flags } from '../flags.ts';
import { readLabelled } from '../referrals.ts';
import { findSplitColumn } from '../split-column.ts';
import { givenOptions } from '../task-flags.ts';
import { print, showProgress } from '../terminal.ts';
import { withEngine } from '../with-engine.ts';
import { paragraphs } from '../words.ts';

export type TransferFlags = Flags & { cohort: string; cohortColumn?: string; method?: string };

export async function transfer(task: TaskName, path: string, flags: TransferFlags): Promise<void> {
  const { method, ...rest } = flags;
  const options = await givenOptions(task, rest);
  const names = listed(flags.cohort, '--cohort');
  const methods =
    method === undefined
      ? [parseTaskOptions(task, options).method, 'baseline']
      : listed(method, '--method');
  const { documents } = await readLabelled(task, path, flags);
  if (typeof options.model === 'string') options.model = await lastingName(options.model);
  if (typeof options.splitColumn === 'string') {
    options.splitColumn = findSplitColumn(documents, options.splitColumn, path);
  }
  const column =
    flags.cohortColumn && findSplitColumn(documents, flags.cohortColumn, path, '--cohort-column');
  const request = { task, documents, cohort: { names, column }, methods, options };
  try {
    planTransfer(request);
    const report = await withEngine(flags, (engine) =>
      measureTransfer(engine, request, {
        onProgress: ({ fraction }) => showProgress('Comparing', fraction),
      }),
    );
    print(flags.json ? JSON.stringify(report) : paragraphs(transferText(report)));
  } catch (error) {
    throw error instanceof NotesError ? error.inFile(path) : error;
  }
}

function listed(text: string, flag: string): string[] {
  const values = new Set(text.split(',').map((value) => value.trim()));
  values.delete('');
  if (values.size === 0) throw new UserError(`${flag} is empty; give it at least one name.`);
  return [...values];
}
