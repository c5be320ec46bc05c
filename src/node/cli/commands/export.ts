import { UserError } from '../../../errors.ts';
import { exportPeft, leftBehind } from '../../../tasks/exchange/export.ts';
import type { ExportFormat } from '../../../tasks/exchange/recipe.ts';
import type { ModelFiles } from '../../../tasks/types.ts';
import { openCheckpoint } from '../../checkpoint.ts';
import { saveExport } from '../../exchange.ts';
import { checkNewFolder } from '../../files.ts';
import { readModel } from '../../saved-model.ts';
import { print, say, showDownload } from '../terminal.ts';

export interface ExportFlags {
  readonly format: ExportFormat;
  readonly out: string;
  readonly model?: string;
  readonly json?: boolean;
}

export async function exportModel(trained: string, flags: ExportFlags): Promise<void> {
  const { format, out, model } = flags;
  if (model !== undefined && format === 'peft') {
    throw new UserError('An export as peft does not read the base model; leave --model out.');
  }
  const saved = await readModel(trained);
  await checkNewFolder(out);
  const files = await (format === 'peft' ? exportPeft(saved) : merged(saved, model));
  await saveExport(files, out);
  const caveat = await leftBehind(saved, 'train with --blend never');
  if (caveat) say(caveat);
  say(`Exported the model to ${out}. Its README.md says how to use it in Python.`);
  if (flags.json) print(JSON.stringify({ format, out, files: Object.keys(files) }));
}

async function merged(files: ModelFiles, moved: string | undefined): Promise<ModelFiles> {
  const { exportMerged } = await import('../../../tasks/exchange/export-merged.ts');
  return exportMerged(files, (name) => openCheckpoint(moved ?? name, { onDownload: showDownload }));
}
