import type { DataSummary } from '../../store/records.ts';
import { project } from '../start/project.svelte.ts';
import { readProjectSetting, saveProjectSetting } from '../start/settings.ts';

/** Notes with no labels are for their questions, or else their spans. A task that the user chose is left alone. */
export async function chooseSuitedTask({ task, labels, annotations }: DataSummary): Promise<void> {
  if (task !== 'classify' || labels > 0 || annotations.spans + annotations.questions === 0) return;
  if (await readProjectSetting('task')) return;
  await saveProjectSetting('task', annotations.questions > 0 ? 'qa' : 'concepts');
  await project.refresh();
}
