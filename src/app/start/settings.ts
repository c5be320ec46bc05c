import type { ProjectSettings } from '../../store/records.ts';
import { callProject } from '../connection.ts';

export async function readProjectSetting<K extends keyof ProjectSettings>(
  key: K,
): Promise<ProjectSettings[K] | undefined> {
  return (await callProject<unknown>((project) => project.settings.get(key))) as ProjectSettings[K];
}

/** Never fails: a setting that cannot be kept still holds until the tab closes. */
export async function saveProjectSetting<K extends keyof ProjectSettings>(
  key: K,
  value: ProjectSettings[K],
): Promise<void> {
  await callProject((project) => project.settings.set(key, value)).catch(() => {});
}
