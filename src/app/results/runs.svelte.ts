import { SvelteMap } from 'svelte/reactivity';
import { randomId } from '../../store/random-id.ts';
import type { SavedRun } from '../../store/records.ts';
import { callProject } from '../connection.ts';
import { describeError } from '../job.svelte.ts';
import { readProjectSetting, saveProjectSetting } from '../start/settings.ts';

class Runs {
  /** Newest first. */
  all = $state.raw<readonly SavedRun[]>([]);
  /** By id, why a run could not be stored. Such a run lives in this tab alone. */
  readonly unsaved = new SvelteMap<string, string>();
  private chosen = $state<string>();

  readonly current: SavedRun | undefined = $derived(
    this.all.find((run) => run.id === this.chosen) ?? this.all[0],
  );

  async restore(): Promise<void> {
    [this.all, this.chosen] = await Promise.all([
      callProject((project) => project.runs.list()),
      readProjectSetting('run'),
    ]);
  }

  choose(id: string): void {
    this.chosen = id;
    void saveProjectSetting('run', id);
  }

  async add(model: Omit<SavedRun, 'id' | 'created'>): Promise<void> {
    const run = { ...model, id: randomId(), created: Date.now() };
    await this.save(run);
    this.all = [run, ...this.all];
    this.choose(run.id);
  }

  async save(run: SavedRun): Promise<void> {
    try {
      await callProject((project) => project.runs.add(run));
      this.unsaved.delete(run.id);
    } catch (error) {
      this.unsaved.set(run.id, describeError(error));
    }
  }

  async remove(id: string): Promise<void> {
    await callProject((project) => project.runs.remove(id));
    this.unsaved.delete(id);
    this.all = this.all.filter((run) => run.id !== id);
  }
}

export const runs = new Runs();
