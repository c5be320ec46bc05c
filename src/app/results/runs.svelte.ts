import { SvelteMap } from 'svelte/reactivity';
import { askToPersist } from '../../store/persistence.ts';
import type { SavedRun } from '../../store/records.ts';
import { deleteRun, listRuns, saveRun } from '../../store/runs.ts';
import { readSetting, saveSetting } from '../../store/settings.ts';
import { describeError } from '../job.svelte.ts';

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
    [this.all, this.chosen] = await Promise.all([listRuns(), readSetting('run')]);
  }

  choose(id: string): void {
    this.chosen = id;
    void saveSetting('run', id);
  }

  async add(model: Omit<SavedRun, 'id' | 'created'>): Promise<void> {
    const run = { ...model, id: crypto.randomUUID(), created: Date.now() };
    await this.save(run);
    this.all = [run, ...this.all];
    this.choose(run.id);
  }

  async save(run: SavedRun): Promise<void> {
    try {
      await saveRun(run);
      this.unsaved.delete(run.id);
      askToPersist();
    } catch (error) {
      this.unsaved.set(run.id, describeError(error));
    }
  }

  async remove(id: string): Promise<void> {
    await deleteRun(id);
    this.unsaved.delete(id);
    this.all = this.all.filter((run) => run.id !== id);
  }
}

export const runs = new Runs();
