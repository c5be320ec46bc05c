import { listAllRuns, type ProjectRuns } from '../../store/checkpoints.ts';
import { askToPersist } from '../../store/persistence.ts';
import { call } from '../connection.ts';
import { Job } from '../job.svelte.ts';
import { runs } from '../results/runs.svelte.ts';
import { project } from '../start/project.svelte.ts';
import type { StoredBase } from '../worker/bases.ts';
import type { Offers } from '../worker/checkpoint-server.ts';
import { CATALOGUE_NAMES, listEntries, type Entry } from './entries.ts';

async function everyRun(): Promise<ProjectRuns[]> {
  const { current } = project;
  const inMemory = current?.stored === false ? [{ project: current.name, runs: runs.all }] : [];
  return [...inMemory, ...(await listAllRuns())];
}

class Models {
  readonly job = new Job();
  /** The model in whose row the job is shown. Undefined if its name was typed, far from any row. */
  subject = $state<string>();
  stored = $state.raw<readonly StoredBase[]>([]);
  offers = $state.raw<Offers>({ reach: 'offline', models: [] });
  runs = $state.raw<readonly ProjectRuns[]>([]);

  readonly entries = $derived(listEntries(this.stored, this.offers));

  async refresh(): Promise<void> {
    [this.stored, this.offers, this.runs] = await Promise.all([
      call((engine) => engine.models.stored()),
      call((engine) => engine.models.offers(CATALOGUE_NAMES)),
      everyRun(),
    ]);
  }

  download(name: string, from: 'row' | 'form'): Promise<boolean> {
    this.subject = from === 'row' ? name : undefined;
    askToPersist();
    return this.job.run(async (report) => {
      await call((engine) => engine.models.download(name, report));
      await this.refresh();
    });
  }

  remove({ name, copies }: Entry): Promise<boolean> {
    this.subject = name;
    return this.job.run(async () => {
      for (const { hash } of copies) await call((engine) => engine.models.remove(name, hash));
      await this.refresh();
    });
  }
}

export const models = new Models();
