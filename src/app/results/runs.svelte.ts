import { SvelteMap } from 'svelte/reactivity';
import { randomId } from '../../store/random-id.ts';
import type { SavedRun } from '../../store/records.ts';
import type { Findings } from '../../tasks/types.ts';
import { callProject } from '../connection.ts';
import { describeError } from '../job.svelte.ts';
import { readProjectSetting, saveProjectSetting } from '../start/settings.ts';

/** A model that was trained elsewhere has no findings. */
export type NewRun = Omit<SavedRun, 'id' | 'created' | 'name'> & {
  name?: string;
  findings?: Findings;
};

class Runs {
  /** Newest first. */
  all = $state.raw<readonly SavedRun[]>([]);
  /** By id, why a run could not be stored. Such a run lives in this tab alone. */
  readonly unsaved = new SvelteMap<string, string>();
  /** By id, until they have been stored with their run. */
  private readonly findings = new SvelteMap<string, Findings | undefined>();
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

  async add({ findings, name = this.nextName(), ...model }: NewRun): Promise<void> {
    const run = { ...model, name, id: randomId(), created: Date.now() };
    this.findings.set(run.id, findings);
    await this.save(run);
    this.all = [run, ...this.all];
    this.choose(run.id);
  }

  async save(run: SavedRun): Promise<void> {
    try {
      await callProject((project) => project.runs.add(run, this.findings.get(run.id)));
      this.findings.delete(run.id);
      this.unsaved.delete(run.id);
    } catch (error) {
      this.unsaved.set(run.id, describeError(error));
    }
  }

  async rename(run: SavedRun, name: string): Promise<void> {
    const renamed = { ...run, name };
    this.all = this.all.map((each) => (each.id === run.id ? renamed : each));
    await this.save(renamed);
  }

  async remove(id: string): Promise<void> {
    await callProject((project) => project.runs.remove(id));
    this.unsaved.delete(id);
    this.all = this.all.filter((run) => run.id !== id);
  }

  private nextName(): string {
    const taken = this.all.map(({ name }) => Number(/^Run (\d+)$/.exec(name)?.[1] ?? 0));
    return `Run ${Math.max(this.all.length, ...taken) + 1}`;
  }
}

export const runs = new Runs();
