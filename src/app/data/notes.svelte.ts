/** Notes on their way in, from the moment that they are picked. */
import type { ReadOptions } from '../../data/document.ts';
import { needsAsking, type TablePreview } from '../../data/preview.ts';
import type { DataSource } from '../../data/read.ts';
import { UserError } from '../../errors.ts';
import type { ReferralReading } from '../../referrals/options.ts';
import { callProject } from '../connection.ts';
import { Job } from '../job.svelte.ts';
import type { ReferralPreview } from '../triage/service/referrals-service.ts';
import type { Report } from '../worker/protocol.ts';
import { address, redirect, route } from '../route.svelte.ts';
import { project } from '../start/project.svelte.ts';

interface Picked {
  readonly source: DataSource;
  readonly table?: TablePreview;
  readonly chosen: ReadOptions;
  /** The open project was made from it. */
  readonly first?: boolean;
}

function projectName(source: DataSource): string {
  const name = 'blob' in source ? source.name.replace(/(?<=.)\.\w+$/, '') : source.name;
  return name.replace(/^the (?=[\d,]+ files$)/, '');
}

class Notes {
  readonly job = new Job('project');
  picked = $state.raw<Picked>();
  /** The form that is open in place of the notes. */
  step = $state<'columns' | 'paste' | 'destination' | 'referrals'>();
  /** A table of referrals whose columns are being confirmed. */
  referrals = $state.raw<{ source: DataSource; preview: ReferralPreview }>();
  keepNothing = $state(false);

  /** Reading a file again replaces its notes, so it is offered only until they have been used. */
  readonly canChangeColumns: boolean = $derived(
    this.picked?.table !== undefined && !(this.picked.first && project.used),
  );

  pick(coming: DataSource | Promise<DataSource>): Promise<boolean> {
    this.picked = undefined;
    return this.job.run(async (report) => {
      const source = await coming;
      if (source.name.endsWith('.bedside')) {
        throw new UserError(
          `${source.name} is a whole project; choose “Open a project file” under Start.`,
        );
      }
      const table = await callProject(({ intake }) => intake.preview(source));
      if (table && !table.proposed.text && (await this.takeAsReferrals(source))) return;
      this.picked = { source, table, chosen: {} };
      if (table && needsAsking(table)) this.step = 'columns';
      else await this.take(this.picked, report);
    });
  }

  pickReferrals(source: DataSource): Promise<boolean> {
    return this.job.run(async () => {
      const preview = await callProject(({ referrals }) => referrals.preview(source));
      [this.referrals, this.step] = [{ source, preview }, 'referrals'];
    });
  }

  addReferrals(source: DataSource, reading: ReferralReading): Promise<boolean> {
    return this.job.run(async (report) => {
      await callProject(({ referrals }) => referrals.add(source, reading, report));
      await project.refresh();
      this.forget();
    });
  }

  read(chosen: ReadOptions): Promise<void> {
    return this.withPicked((picked, report) =>
      this.take((this.picked = { ...picked, chosen }), report),
    );
  }

  add(): Promise<void> {
    return this.withPicked((picked, report) => this.append(picked, report));
  }

  startAnother(): Promise<void> {
    return this.withPicked(async ({ source, chosen }, report) => {
      const made = { name: projectName(source), demo: false, stored: true };
      const { id } = await callProject(({ intake }) => intake.create(made, source, chosen, report));
      this.forget();
      location.hash = address({ screen: 'Data', project: id });
    });
  }

  forget(): void {
    this.picked = this.referrals = this.step = this.job.error = undefined;
  }

  /** For a table with no notes in it. Resolves to whether it has the columns of referrals. */
  private async takeAsReferrals(source: DataSource): Promise<boolean> {
    const preview = await callProject(({ referrals }) => referrals.preview(source)).catch(() => {});
    const { referralPatient, referralDate, team } = preview?.proposed ?? {};
    if (!preview || !referralPatient || !referralDate || !team) return false;
    if (!project.summary) {
      throw new UserError(
        `${source.name} is a table of referrals; add the patients’ notes first, and then this.`,
      );
    }
    [this.referrals, this.step] = [{ source, preview }, 'referrals'];
    return true;
  }

  private async withPicked(work: (picked: Picked, report: Report) => Promise<void>): Promise<void> {
    const { picked } = this;
    if (picked) await this.job.run((report) => work(picked, report));
  }

  private async take(picked: Picked, report: Report): Promise<void> {
    const { source, chosen, first } = picked;
    if (!project.current) {
      const made = { name: projectName(source), demo: false, stored: !this.keepNothing };
      await project.adopt(
        await callProject(({ intake }) => intake.create(made, source, chosen, report)),
      );
      [this.picked, this.step] = [{ ...picked, first: true }, undefined];
      redirect(route.screen, route.rest);
    } else if (first && !project.used) {
      await callProject(({ intake }) => intake.reread(source, chosen, report));
      await project.refresh();
      this.step = undefined;
    } else if (project.summary) this.step = 'destination';
    else await this.append(picked, report);
  }

  private async append({ source, chosen }: Picked, report: Report): Promise<void> {
    await callProject(({ intake }) => intake.add(source, chosen, report));
    await project.refresh();
    this.forget();
  }
}

export const notes = new Notes();
