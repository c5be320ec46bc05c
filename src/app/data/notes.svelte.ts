import type { ReadOptions } from '../../data/document.ts';
import type { DataSource, TablePreview } from '../../data/read.ts';
import { UserError } from '../../errors.ts';
import { readDataSummary } from '../../store/documents.ts';
import { askToPersist } from '../../store/persistence.ts';
import type { DataSummary } from '../../store/records.ts';
import { call } from '../connection.ts';
import { Job, type Report } from '../job.svelte.ts';

const DEMO = 'demo/referrals.csv';

function needsAsking({ proposed, candidates, unclearDates }: TablePreview): boolean {
  const tied = Object.values(candidates).some((names) => names.length > 1);
  return tied || !proposed.text || unclearDates.includes(proposed.date ?? '');
}

class Notes {
  readonly job = new Job();
  summary = $state.raw<DataSummary>();
  /** The table last picked. It is kept until the tab closes, so that its columns can be changed. */
  picked = $state.raw<{ source: DataSource; table: TablePreview; chosen: ReadOptions }>();
  /** The form that is open in place of the notes. */
  step = $state<'columns' | 'paste'>();

  async restore(): Promise<void> {
    this.summary = await readDataSummary();
  }

  pick(coming: DataSource | Promise<DataSource>): Promise<boolean> {
    this.picked = undefined;
    return this.job.run(async (report) => {
      const source = await coming;
      const table = await call((service) => service.previewTable(source));
      this.picked = table && { source, table, chosen: {} };
      if (table && needsAsking(table)) this.step = 'columns';
      else await this.store(source, {}, false, report);
    });
  }

  async read(chosen: ReadOptions): Promise<void> {
    if (!this.picked) return;
    const { source } = (this.picked = { ...this.picked, chosen });
    await this.job.run((report) => this.store(source, chosen, false, report));
  }

  openDemo(): Promise<boolean> {
    this.picked = undefined;
    return this.job.run(async (report) => {
      const response = await fetch(DEMO).catch(() => undefined);
      if (!response?.ok) throw new UserError('The demo could not be fetched; reload the page.');
      const source = { name: 'Demo referrals.csv', blob: await response.blob() };
      await this.store(source, {}, true, report);
    });
  }

  private async store(
    source: DataSource,
    options: ReadOptions,
    demo: boolean,
    report: Report,
  ): Promise<void> {
    this.summary = await call((service) => service.importData(source, options, demo, report));
    this.step = undefined;
    askToPersist();
  }
}

export const notes = new Notes();
