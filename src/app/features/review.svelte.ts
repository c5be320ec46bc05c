/** The state of the Features screen: the pack, the work on it, and the cell that is chosen. */
import type { SavedRun } from '../../store/records.ts';
import type { Thresholds } from '../../tasks/features/decide.ts';
import { USUAL_THRESHOLDS } from '../../tasks/features/options.ts';
import type { Pack } from '../../tasks/features/pack.ts';
import { argmax } from '../../train/logistic-math.ts';
import { clampIndex } from '../clamp.ts';
import { call, callProject } from '../connection.ts';
import { Job } from '../job.svelte.ts';
import { runs } from '../results/runs.svelte.ts';
import { project } from '../start/project.svelte.ts';
import { options } from '../train/options.svelte.ts';
import { DOUBTFUL } from './service/cells.ts';
import type { Overview, SheetRow } from './service/features-service.ts';
import type { Settings } from './service/records.ts';

export const PAGE_ROWS = 50;

/** It outlives the screen, so the user may look elsewhere meanwhile. */
export const reading = new Job();

export class Review {
  /** Null where no pack has been chosen. */
  overview = $state.raw<Overview | null>();
  page = $state.raw<{ start: number; rows: readonly SheetRow[] }>({ start: 0, rows: [] });
  /** The chosen cell: its row in the order of doubt, and its column. */
  place = $state.raw({ index: 0, column: 0 });
  failure = $state.raw<unknown>();
  /** Keys are obeyed in order, however fast they come. */
  private last: Promise<void> = Promise.resolve();

  readonly run: SavedRun | undefined = $derived(
    runs.all.find(({ id }) => id === this.overview?.run),
  );
  readonly row = $derived(this.page.rows.at(this.place.index - this.page.start));
  readonly cell = $derived(this.row?.cells.at(this.place.column));
  readonly feature = $derived(this.overview?.pack.features.at(this.place.column));

  /** Sorts by doubt, and goes to the top. */
  restart(): Promise<void> {
    return this.inTurn(async () => {
      if (await callProject(({ features }) => features.overview())) {
        await callProject(({ features }) => features.sort());
      }
      await this.show(0);
    });
  }

  moveTo(index: number, column?: number): Promise<void> {
    return this.inTurn(() => this.show(index, column));
  }

  moveBy(rows: number, columns = 0): Promise<void> {
    return this.inTurn(() => this.show(this.place.index + rows, this.place.column + columns));
  }

  /** Gives the chosen cell a value, or confirms its own, and goes on to the next that is in doubt. */
  settle(value?: string | number): Promise<void> {
    return this.inTurn(async () => {
      const { row, cell, place } = this;
      if (!row || !cell) return;
      await callProject(({ features }) =>
        features.correct(row.position, place.column, value ?? cell.value),
      );
      const next = row.cells.findIndex(({ doubt }, i) => i !== place.column && doubt >= DOUBTFUL);
      const isLast = place.index + 1 === this.overview?.read;
      await (next >= 0 || isLast
        ? this.show(place.index, next < 0 ? place.column : next)
        : this.show(place.index + 1));
    });
  }

  unsettle(): Promise<void> {
    return this.inTurn(async () => {
      const { row, place } = this;
      if (row) await callProject(({ features }) => features.correct(row.position, place.column));
      await this.show(place.index, place.column);
    });
  }

  async setThresholds(thresholds: Thresholds): Promise<void> {
    const { overview } = this;
    if (overview)
      await this.inTurn(() => store({ pack: overview.pack, run: overview.run, thresholds }));
    await this.restart();
  }

  /** The pack is kept first, so that a stop does not lose what the user wrote. */
  async usePack(pack: Pack): Promise<void> {
    const thresholds = this.overview?.thresholds ?? USUAL_THRESHOLDS;
    await this.inTurn(() => store({ pack, thresholds }));
    await this.restart();
    await this.work();
  }

  /** Trains if there is no model or `afresh`, then reads what has not been read. */
  async work(afresh = false): Promise<void> {
    if (!this.overview) return;
    const { pack, thresholds, reports } = this.overview;
    let run = afresh ? undefined : this.run;
    await reading.run(async (report) => {
      if (!run) {
        const older = runs.all.filter(({ summary }) => summary.task === 'features');
        const model = await call(({ features }) =>
          features.train({ pack, thresholds }, options.device, report),
        );
        const { name: source = '', demo = false } = project.summary ?? {};
        await runs.add({ ...model, name: pack.title, source, demo });
        [run] = runs.all;
        await store({ pack, thresholds, run: run.id });
        for (const { id } of older) await runs.remove(id);
      }
      const { id, archive } = run;
      await call(({ features }) => features.read({ id, archive }, reports, options.device, report));
    });
  }

  /** Without a column, it takes the row's most doubtful. */
  private async show(wanted: number, column?: number): Promise<void> {
    const overview = await callProject(({ features }) => features.overview());

    const index = clampIndex(wanted, overview?.read ?? 0);
    const start = index - (index % PAGE_ROWS);
    const rows = overview
      ? await callProject(({ features }) => features.rows(start, PAGE_ROWS))
      : [];
    const doubts = rows.at(index - start)?.cells.map(({ doubt }) => doubt) ?? [];
    this.overview = overview ?? null;
    this.page = { start, rows };
    this.place = { index, column: clampIndex(column ?? argmax(doubts), doubts.length) };
  }

  private inTurn(step: () => Promise<void>): Promise<void> {
    this.failure = undefined;
    this.last = this.last.then(step).catch((error: unknown) => void (this.failure = error));
    return this.last;
  }
}

function store(settings: Settings): Promise<void> {
  return callProject(({ features }) => features.settle(settings));
}
