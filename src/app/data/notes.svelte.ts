import type { Columns } from '../../data/document.ts';
import type { TablePreview } from '../../data/read.ts';
import { UserError } from '../../errors.ts';
import { readDataSummary } from '../../store/documents.ts';
import { askToPersist } from '../../store/persistence.ts';
import type { DataSummary } from '../../store/records.ts';
import { call } from '../connection.ts';
import { Job } from '../job.svelte.ts';

const DEMO = 'demo/referrals.csv';

class Notes {
  readonly job = new Job();
  summary = $state.raw<DataSummary>();
  /** The file last picked. It is kept until the tab closes, so that its columns can be changed. */
  picked = $state.raw<{ file: File; table: TablePreview }>();
  choosing = $state(false);

  async restore(): Promise<void> {
    this.summary = await readDataSummary();
  }

  async pick(file: File): Promise<void> {
    this.forgetFile();
    await this.job.run(async () => {
      this.picked = { file, table: await call((service) => service.previewTable(file)) };
    });
    if (!this.picked) return;
    const { proposed, candidates } = this.picked.table;
    const tied = Object.values(candidates).some((names) => names.length > 1);
    if (tied || !proposed.text || !proposed.label) this.choosing = true;
    else await this.read({});
  }

  async read(columns: Columns): Promise<void> {
    if (!this.picked) return;
    const { file, table } = this.picked;
    this.picked = { file, table: { ...table, proposed: { ...table.proposed, ...columns } } };
    await this.store(async () => file, columns, false);
  }

  openDemo(): Promise<boolean> {
    this.forgetFile();
    const fetchDemo = async (): Promise<File> => {
      const response = await fetch(DEMO).catch(() => undefined);
      if (!response?.ok) throw new UserError('The demo could not be fetched; reload the page.');
      return new File([await response.blob()], 'Demo referrals.csv');
    };
    return this.store(fetchDemo, {}, true);
  }

  private store(open: () => Promise<File>, columns: Columns, demo: boolean): Promise<boolean> {
    return this.job.run(async (report) => {
      const file = await open();
      this.summary = await call((service) => service.importData(file, columns, demo, report));
      this.choosing = false;
      askToPersist();
    });
  }

  private forgetFile(): void {
    this.picked = undefined;
    this.choosing = false;
  }
}

export const notes = new Notes();
