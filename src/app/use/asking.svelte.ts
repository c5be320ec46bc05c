/** The state of the Use screen. It outlives the screen, but is never stored. */
import type { ReadOptions } from '../../data/document.ts';
import { needsAsking, type TablePreview } from '../../data/preview.ts';
import type { DataSource } from '../../data/read.ts';
import type { SavedRun, Source } from '../../store/records.ts';
import type { ClassPrediction } from '../../tasks/classify/types.ts';
import { call, callProject } from '../connection.ts';
import { Job } from '../job.svelte.ts';
import type { Report } from '../worker/protocol.ts';
import { options } from '../train/options.svelte.ts';
import type { Filter, Tally } from './answers-service.ts';
import { answersAtRisk } from './at-risk.svelte.ts';

/** A model needs neither of these, so neither is read or asked about. */
export const UNUSED_COLUMNS = { label: '', date: '' };

class Asking {
  readonly answering = new Job();
  readonly reading = new Job('project');
  text = $state('');
  filter = $state<Filter>('all');
  /** The note to bring into view. Each request is a new object. */
  wanted = $state.raw({ index: 0 });
  /** A new object whenever anything in the list has changed. */
  tally = $state.raw<Tally>();
  /** A table whose columns are being asked about. */
  picked = $state.raw<{ source: DataSource; table: TablePreview }>();
  /** The file last read, for what was left out of it. */
  lastRead = $state.raw<Source>();
  private explained = $state.raw<{ run: string; index: number; prediction: ClassPrediction }>();

  async refresh({ id }: SavedRun): Promise<void> {
    this.tally = await callProject(({ answers }) => answers.tally(id));
    answersAtRisk.unsaved = this.tally.unsaved > 0;
  }

  ask(run: SavedRun): Promise<boolean> {
    const { text } = this;
    return this.answering.run(async (report) => {
      const index = await callProject(({ answers }) => answers.addText(text));
      await this.explain(run, index, report);
      if (this.text === text) this.text = '';
      this.show(index);
    });
  }

  async pick(run: SavedRun, coming: DataSource | Promise<DataSource>): Promise<void> {
    this.picked = undefined;
    let clear: DataSource | undefined;
    await this.reading.run(async () => {
      const source = await coming;
      const table = await callProject(({ intake }) => intake.preview(source));
      if (table && isUnclear(table)) this.picked = { source, table };
      else clear = source;
    });
    if (clear) await this.read(run, clear, UNUSED_COLUMNS);
  }

  async read(run: SavedRun, source: DataSource, chosen: ReadOptions): Promise<void> {
    const done = await this.reading.run(async (report) => {
      const read = await callProject(({ answers }) => answers.addFiles(source, chosen, report));
      [this.lastRead, this.picked] = [read, undefined];
      await this.refresh(run);
      this.show(read.first);
    });
    if (done) await this.answerAll(run);
  }

  async answerAll(run: SavedRun): Promise<void> {
    const { id, archive } = run;
    answersAtRisk.underWay = true;
    await this.answering.run((report) =>
      call(({ use }) => use.answerAll({ id, archive }, options.device, report)),
    );
    answersAtRisk.underWay = false;
    await this.refresh(run);
  }

  async explain(run: SavedRun, index: number, report?: Report): Promise<void> {
    const { id, archive } = run;
    const prediction = await call(({ use }) =>
      use.explain({ id, archive }, index, options.device, report),
    );
    this.explained = { run: id, index, prediction };
    await this.refresh(run);
  }

  /** The answer with its evidence, only for the very note and model that it came from. */
  explanation(run: SavedRun, index: number): ClassPrediction | undefined {
    const { explained } = this;
    return explained?.run === run.id && explained.index === index
      ? explained.prediction
      : undefined;
  }

  async clear(run: SavedRun): Promise<void> {
    await call(({ use }) => use.clear());
    this.explained = this.lastRead = undefined;
    await this.refresh(run);
    this.show(0);
  }

  private show(index: number): void {
    this.filter = 'all';
    this.wanted = { index };
  }
}

function isUnclear(table: TablePreview): boolean {
  return needsAsking({
    ...table,
    candidates: { ...table.candidates, label: [], date: [] },
    proposed: { ...table.proposed, ...UNUSED_COLUMNS },
  });
}

export const asking = new Asking();
