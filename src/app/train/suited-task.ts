import type { DataSummary } from '../../store/records.ts';
import type { TaskName } from '../../tasks/options.ts';
import { project } from '../start/project.svelte.ts';
import { readProjectSetting, saveProjectSetting } from '../start/settings.ts';

/** Marked pairs are for their relations. Other notes with no labels are for whatever is marked in them. */
function suitedTask({ documents, labels, annotations }: DataSummary): TaskName | undefined {
  const { spans, relations, events, questions } = annotations;
  if (labels > 0) return relations > 0 && spans === 2 * documents ? 'relations' : undefined;
  if (questions > 0) return 'qa';
  if (events > 0) return 'relations';
  return spans > 0 ? 'concepts' : undefined;
}

/** A task that the user chose is left alone. */
export async function chooseSuitedTask(summary: DataSummary): Promise<void> {
  const suited = summary.task === 'classify' && suitedTask(summary);
  if (!suited || (await readProjectSetting('task'))) return;
  await saveProjectSetting('task', suited);
  await project.refresh();
}
