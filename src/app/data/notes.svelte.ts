import type { ReadOptions } from '../../data/document.ts';
import { needsAsking } from '../../data/preview.ts';
import type { DataSource, TablePreview } from '../../data/read.ts';
import { callProject } from '../connection.ts';
import { Job, type Report } from '../job.svelte.ts';
import { redirect, route } from '../route.svelte.ts';
import { project } from '../start/project.svelte.ts';

class Notes {
  readonly job = new Job('project');
  /** The table last picked. It is kept until the tab closes, so that its columns can be changed. */
  picked = $state.raw<{ source: DataSource; table: TablePreview; chosen: ReadOptions }>();
  /** The form that is open in place of the notes. */
  step = $state<'columns' | 'paste'>();

  pick(coming: DataSource | Promise<DataSource>): Promise<boolean> {
    this.picked = undefined;
    return this.job.run(async (report) => {
      const source = await coming;
      const table = await callProject(({ intake }) => intake.preview(source));
      this.picked = table && { source, table, chosen: {} };
      if (table && needsAsking(table)) this.step = 'columns';
      else await this.store(source, {}, report);
    });
  }

  async read(chosen: ReadOptions): Promise<void> {
    if (!this.picked) return;
    const { source } = (this.picked = { ...this.picked, chosen });
    await this.job.run((report) => this.store(source, chosen, report));
  }

  private async store(source: DataSource, options: ReadOptions, report: Report): Promise<void> {
    if (project.current) {
      await callProject(({ intake }) => intake.add(source, options, report));
      await project.refresh();
    } else {
      const made = { name: source.name, demo: false, stored: true };
      await project.adopt(
        await callProject(({ intake }) => intake.create(made, source, options, report)),
      );
      redirect(route.screen);
    }
    this.step = undefined;
  }
}

export const notes = new Notes();
