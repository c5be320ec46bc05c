/** The state of the Use screen. It outlives the screen, but is never stored. */
import { untrack } from 'svelte';
import { SvelteMap } from 'svelte/reactivity';
import type { ReadOptions } from '../../data/document.ts';
import { needsAsking, type TablePreview } from '../../data/preview.ts';
import type { DataSource } from '../../data/read.ts';
import type { SavedRun, Source } from '../../store/records.ts';
import type { TaskName } from '../../tasks/descriptions.ts';
import type { Prediction } from '../../tasks/types.ts';
import { call, callProject } from '../connection.ts';
import { Job } from '../job.svelte.ts';
import type { Report } from '../worker/protocol.ts';
import type { StoredModel } from '../worker/stored-model.ts';
import { options } from '../train/options.svelte.ts';
import type { Filter, Tally, Typed } from './answers-service.ts';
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
  private explained = $state.raw<{ run: string; index: number; prediction: Prediction }>();
  /** By run. */
  private readonly changed = new SvelteMap<string, Omit<StoredModel, 'archive'>>();
  /** By run: those that it came with, in a kit. */
  private readonly given = new SvelteMap<string, Record<string, unknown>>();

  private prepared: Promise<unknown> = Promise.resolve();

  /** Holds answers back until this has settled, for a `change` that has to be fetched first. */
  prepare<T>(work: Promise<T>): Promise<T> {
    this.prepared = work.catch(() => {});
    return work;
  }

  /** Answers are kept by this id, which differs for each set of changed options. */
  modelOf({ id, archive }: SavedRun): StoredModel {
    const changed = this.changed.get(id);
    return { id, archive, ...changed, changes: { ...this.given.get(id), ...changed?.changes } };
  }

  /** Sets the options that a run starts from. Call it before the run is used. */
  give({ id }: SavedRun, changes: Record<string, unknown>): void {
    this.given.set(id, changes);
  }

  /**
   * Uses the run with these options in place of its own.
   * @param identity The same only for the same options. Give it where they hold a file.
   */
  change(
    { id }: SavedRun,
    changes: Record<string, unknown>,
    identity = JSON.stringify(changes),
  ): void {
    const changedId = `${id} ${identity}`;
    if (untrack(() => this.changed.get(id))?.id !== changedId)
      this.changed.set(id, { id: changedId, changes });
  }

  async refresh(run: SavedRun): Promise<void> {
    const { id } = this.modelOf(run);
    this.tally = await callProject(({ answers }) => answers.tally(id));
    answersAtRisk.unsaved = this.tally.unsaved > 0;
  }

  ask(run: SavedRun, read?: (text: string) => Typed | undefined): Promise<boolean> {
    const { text } = this;
    return this.answering.run(async (report) => {
      const typed = read?.(text) ?? { text };
      const index = await callProject(({ answers }) => answers.addText(typed.text, typed.spans));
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
    await this.prepared;
    const model = this.modelOf(run);
    answersAtRisk.underWay = true;
    await this.answering.run((report) =>
      call(({ use }) => use.answerAll(model, options.device, report)),
    );
    answersAtRisk.underWay = false;
    await this.refresh(run);
  }

  async explain(run: SavedRun, index: number, report?: Report): Promise<void> {
    await this.prepared;
    const model = this.modelOf(run);
    const prediction = await call(async ({ use }) =>
      use.explain(model, index, options.device, report),
    );
    this.explained = { run: model.id, index, prediction };
    await this.refresh(run);
  }

  /** The answer with its evidence, only for the very note and model that it came from. */
  explanation<Name extends TaskName>(
    run: SavedRun<Name>,
    index: number,
  ): Prediction<Name> | undefined {
    const { explained } = this;
    const isSame = explained?.run === this.modelOf(run).id && explained.index === index;
    return isSame ? (explained.prediction as Prediction<Name>) : undefined;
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
