import type { ProjectSettings } from '../../store/records.ts';
import type { OpenProject } from './open-project.ts';

type Name = keyof ProjectSettings;

/** Comlink drops type parameters, so the page uses the typed functions of `start/settings.ts`. */
export class SettingsService {
  constructor(private readonly project: () => OpenProject) {}

  get(key: Name): Promise<ProjectSettings[Name] | undefined> {
    return this.project().shelf.get('settings', key);
  }

  set(key: Name, value: ProjectSettings[Name]): Promise<void> {
    return this.project().shelf.write([{ kind: 'settings', key, value }], 'this setting');
  }
}
