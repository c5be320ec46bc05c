/** The state of the phrase panels. A decision shows at once; storing it and reordering follow. */
import { SvelteSet } from 'svelte/reactivity';
import { count } from '../../../count.ts';
import type { PhraseDecision } from '../../../phrases/bank.ts';
import type { PhraseClassifier } from '../../../phrases/classifiers/methods.ts';
import type { Round } from '../../../phrases/review.ts';
import type { DeviceOptions } from '../../../tensor/options.ts';
import { clampIndex } from '../../clamp.ts';
import { call, callProject } from '../../connection.ts';
import { Job } from '../../job.svelte.ts';
import { options } from '../../train/options.svelte.ts';
import type { Report } from '../../worker/protocol.ts';
import { USUAL_SETTINGS, type PhraseSettings } from './settings.ts';
import { isLikely, merged, rowOf, type Row } from './worklist.ts';

/** Rows past the chosen one. */
const AHEAD = 100;

export class Reviewer {
  readonly job = new Job();
  readonly ticked = new SvelteSet<string>();
  labels = $state.raw<readonly string[]>([]);
  decisions = $state.raw<readonly PhraseDecision[]>([]);
  settings = $state.raw(USUAL_SETTINGS);
  round = $state.raw<Round & { share: number }>();
  rows = $state.raw<readonly Row[]>([]);
  chosen = $state(0);
  /** What the last key did, in a sentence. */
  news = $state('');
  history = $state.raw<readonly { rows: readonly Row[]; at: number }[]>([]);

  readonly length = $derived(this.rows.length);
  readonly row = $derived(this.rows.at(this.chosen));
  /** Those that a key decides. */
  readonly targets = $derived(
    this.ticked.size > 0
      ? this.rows.filter(({ key }) => this.ticked.has(key))
      : this.rows.slice(this.chosen, this.chosen + 1),
  );

  /** Counts changes, so that an order worked out before the latest is dropped. */
  private changes = 0;
  private stored: Promise<unknown> = Promise.resolve();
  private refreshing = false;

  open(): Promise<boolean> {
    return this.job.run(async (report) => {
      await this.stored;
      ({ labels: this.labels, settings: this.settings } = await callProject(({ phrases }) =>
        phrases.state(),
      ));
      this.decisions = await callProject(({ phrases }) => phrases.decisions());
      await this.start(this.settings, report);
    });
  }

  /** A setting is kept only once it has worked. */
  configure(change: Partial<PhraseSettings>): Promise<boolean> {
    return this.job.run((report) => this.adopt(change, report));
  }

  compare(): Promise<boolean> {
    return this.job.run(async (report) => {
      const comparison = await call(({ proposals }) => proposals.compare(this.request(), report));
      await this.adopt({ comparison }, report);
    });
  }

  categoriseBy(method: PhraseClassifier): Promise<boolean> {
    return this.job.run(async (report) => {
      const categoriser =
        method === 'similarity'
          ? undefined
          : await call(({ proposals }) => proposals.categorise(this.request(), method, report));
      await this.adopt({ categoriser }, report);
    });
  }

  tick(): void {
    if (this.row && !this.ticked.delete(this.row.key)) this.ticked.add(this.row.key);
    this.chosen = clampIndex(this.chosen + 1, this.length);
  }

  tickLikely(): void {
    const likely = this.rows.filter(isLikely);
    for (const { key } of likely) this.ticked.add(key);
    this.news = `Ticked ${count(likely.length, 'likely phrase')}.`;
  }

  /** @param label Null rejects. Without it, each phrase takes its suggestion. */
  decide(label?: string | null): void {
    const labelOf = (row: Row): typeof label => (label === undefined ? row.suggestion : label);
    const rows = this.targets.filter((row) => labelOf(row) !== undefined);
    if (rows.length === 0) {
      this.news = 'Nothing is suggested: choose a category, or reject.';
      return;
    }
    const made = rows.map((row) => ({ text: row.text, label: labelOf(row) ?? null }));
    const at = this.rows.indexOf(rows[0]);
    this.history = [...this.history, { rows, at }];
    for (const { key } of rows) this.ticked.delete(key);
    this.rows = this.rows.filter((row) => !rows.includes(row));
    this.chosen = clampIndex(at, this.length);
    this.news =
      made.length > 1
        ? `Decided ${count(made.length, 'phrase')}.`
        : `“${made[0].text}”: ${made[0].label ?? 'not a concept'}.`;
    this.store(made, []);
  }

  undo(): void {
    const last = this.history.at(-1);
    if (!last) return;
    const { rows, at } = last;
    this.history = this.history.slice(0, -1);
    const others = this.rows.filter(({ key }) => !rows.some((row) => row.key === key));
    this.rows = others.toSpliced(at, 0, ...rows);
    this.chosen = Math.min(at, others.length);
    this.ticked.clear();
    if (rows.length > 1) for (const { key } of rows) this.ticked.add(key);
    this.takeBack(rows.map(({ text }) => text));
  }

  takeBack(texts: string[]): void {
    this.news = `Took back ${texts.length > 1 ? count(texts.length, 'decision') : `“${texts[0]}”`}.`;
    this.store([], texts);
  }

  private store(made: PhraseDecision[], forgotten: string[]): void {
    this.changes++;
    this.stored = this.stored
      .then(async () => {
        this.decisions = await callProject(({ phrases }) => phrases.decide(made, forgotten));
        void this.refresh();
      })
      .catch((error: unknown) => {
        // The list no longer shows what is stored, so it gives way to the error.
        this.job.error = error;
        this.round = undefined;
        this.history = [];
      });
  }

  private async refresh(): Promise<void> {
    if (this.refreshing) return;
    this.refreshing = true;
    try {
      for (let seen = -1; seen !== this.changes;) {
        seen = this.changes;
        await this.stored;
        const round = await call(({ proposals }) => proposals.round(this.request()));
        if (seen !== this.changes || !this.round) continue;
        this.round = round;
        this.rows = merged(this.rows, this.chosen, this.ticked, this.rowsOf(round));
      }
    } catch (error) {
      // Stopping another job stops this one too, and the old order will do.
      if (!(error instanceof Error && error.name === 'AbortError')) this.job.error = error;
    } finally {
      this.refreshing = false;
    }
  }

  private async adopt(change: Partial<PhraseSettings>, report: Report): Promise<void> {
    const settings = { ...this.settings, ...change };
    await this.start(settings, report);
    await callProject(({ phrases }) => phrases.keep(settings));
  }

  private async start(settings: PhraseSettings, report: Report): Promise<void> {
    await this.stored;
    this.round = await call(({ proposals }) => proposals.round(this.request(settings), report));
    this.settings = settings;
    this.rows = this.rowsOf(this.round);
    this.chosen = 0;
    this.ticked.clear();
  }

  private request(
    { models, thresholds } = this.settings,
  ): Pick<PhraseSettings, 'models' | 'thresholds'> & { size: number; device: DeviceOptions } {
    return { models, thresholds, size: this.chosen + AHEAD, device: options.device };
  }

  private rowsOf({ proposals }: Round): Row[] {
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- only looked up, here
    const answers = new Map(this.settings.categoriser?.answers);
    return proposals.map((proposal) => rowOf(proposal, answers));
  }
}
