/** The state of the Triage screen for one run: the queue, the open case and the choice being made. */
import { bouncedBy, needsReview } from '../../referrals/answers.ts';
import type { SavedRun, Verdict } from '../../store/records.ts';
import { clampIndex } from '../clamp.ts';
import { call, callProject } from '../connection.ts';
import { Job } from '../job.svelte.ts';
import { project } from '../start/project.svelte.ts';
import { options } from '../train/options.svelte.ts';
import { PagedList } from '../ui/list/paged-list.svelte.ts';
import type { Explanation } from './service/engine-service.ts';
import type { OpenCase, Queue, QueueRow, Tally } from './service/queue-service.ts';

/** The choice of a service that is none of the model's teams. A team's name is never empty. */
export const NO_TEAM = '';

export class Desk {
  readonly reading = new Job();
  /** In the order that gives each its colour and its key. */
  readonly teams: readonly string[];
  queue = $state<Queue>('waiting');
  tally = $state.raw<Tally>();
  list = $state.raw<PagedList<QueueRow>>();
  open = $state.raw<OpenCase>();
  view = $state<'history' | 'similar'>('history');
  reason = $state('');
  /** The passage that the history has been scrolled to. */
  passage = $state.raw<Explanation['passages'][number]>();
  /** The last decision, which can be taken back. */
  last = $state.raw<{ number: number; name: string; verdict: Verdict; before?: Verdict }>();
  failure = $state.raw<unknown>();
  /** The user has stopped the reading of the queue, and of this case. */
  stopped = $state.raw<{ number?: number }>();
  private picked = $state<string>();
  private explained = $state.raw<{ number: number; explanation: Explanation }>();
  private deciding = false;
  private closed = false;

  /** The case of the chosen row, which `open` follows a moment later. */
  readonly wanted = $derived(this.list?.at(this.list.chosen)?.number);
  readonly explanation = $derived(
    this.explained?.number === this.open?.number ? this.explained?.explanation : undefined,
  );
  /** The team whose evidence is on show. */
  readonly shown = $derived(this.picked ?? this.explanation?.prediction.label);
  /** What Enter would record. A suggestion that is not to be trusted has to be picked first. */
  readonly chosen = $derived.by(() => {
    const prediction = this.explanation?.prediction;
    const suspect =
      prediction?.unfamiliar || (prediction && bouncedBy(prediction, this.open?.bounces ?? []));
    return suspect ? this.picked : this.shown;
  });
  /** Of the team on show, the best first. */
  readonly passages = $derived(
    (this.explanation?.passages ?? [])
      .filter(({ label }) => label === this.shown)
      .sort((a, b) => b.weight - a.weight),
  );
  readonly unread = $derived(Boolean(this.open?.notes.length) && !this.explanation);
  readonly hasWork = $derived(
    !this.reading.error &&
      ((this.unread && this.stopped?.number !== this.open?.number) ||
        (!this.stopped && Boolean(this.tally?.unanswered))),
  );

  constructor(readonly run: SavedRun) {
    this.teams = run.summary.labels.toSorted();
  }

  /** @param at a case to choose, or else the place of the row to choose */
  async show(queue: Queue, at: { number: number } | number = 0): Promise<void> {
    const { id } = this.run;
    const [tally, place] = await callProject((service) =>
      Promise.all([
        service.queue.tally(id),
        typeof at === 'number' ? at : service.queue.placeOf(id, queue, at.number),
      ]),
    );
    const read = (start: number): Promise<QueueRow[]> =>
      callProject((service) => service.queue.rows(id, queue, start));
    const list = new PagedList(read, tally[queue]);
    list.chosen = clampIndex(place, list.length);
    list.show(list.chosen);
    [this.queue, this.tally, this.list] = [queue, tally, list];
    if (list.length === 0) this.open = undefined;
  }

  async follow(number: number): Promise<void> {
    const open = await callProject(({ queue }) => queue.open(number));
    if (this.wanted !== number) return;
    const { verdict } = open;
    this.open = open;
    this.picked = verdict && (verdict.team ?? NO_TEAM);
    this.reason = verdict?.reason ?? '';
    this.passage = undefined;
  }

  step(by: number): void {
    const { list } = this;
    if (list) list.chosen = clampIndex(list.chosen + by, list.length);
  }

  choose(team: string): void {
    this.picked = team;
    this.passage = undefined;
  }

  goTo(passage: Desk['passage']): void {
    this.view = 'history';
    this.passage = passage;
  }

  /** The open case goes first, and the rest of the queue is answered in the gaps. */
  async work(): Promise<void> {
    const run = { id: this.run.id, archive: this.run.archive };
    const { reading } = this;
    await reading.run(async (report) => {
      while (this.hasWork && !this.closed && !reading.stopping) {
        const number = this.unread ? this.open?.number : undefined;
        if (number === undefined || number === this.stopped?.number) {
          await call(({ triage }) => triage.answerSome(run, options.device, report));
        } else {
          const explanation = await call(({ triage }) =>
            triage.explain(run, number, options.device, report),
          );
          this.explained = { number, explanation };
        }
        this.tally = await callProject(({ queue }) => queue.tally(run.id));
        this.list?.refresh();
      }
    });
    if (reading.stopping) this.stopped = { number: this.unread ? this.open?.number : undefined };
  }

  resume(): void {
    this.stopped = this.reading.error = undefined;
  }

  /** Records the chosen team. Only what is on the screen can be decided, however fast the keys come. */
  decide(): Promise<void> {
    return this.change(async () => {
      const { open, chosen, explanation, queue } = this;
      if (!open || open.number !== this.wanted || chosen === undefined || queue === 'test') return;
      const prediction = explanation?.prediction;
      const reason = chosen === prediction?.label ? '' : this.reason.trim();
      const verdict: Verdict = {
        ...(chosen !== NO_TEAM && { team: chosen }),
        ...(reason && { reason }),
        time: Date.now(),
        suggested: prediction && {
          run: this.run.name,
          team: prediction.label,
          probability: prediction.scores[prediction.label],
          plausible: prediction.plausible?.labels ?? [],
          review: needsReview(prediction, open.bounces),
        },
      };
      const { number, referral } = open;
      await callProject((service) => service.queue.decide(number, verdict));
      this.last = { number, name: referral.patient ?? referral.id, verdict, before: open.verdict };
      this.open = { ...open, verdict };
      await this.show(queue, queue === 'waiting' ? this.list?.chosen : { number });
    });
  }

  undo(): Promise<void> {
    return this.last ? this.restore(this.last.number, this.last.before) : Promise.resolve();
  }

  /** Without a verdict, the case goes back to wait. */
  restore(number: number, verdict?: Verdict): Promise<void> {
    return this.change(async () => {
      await callProject(({ queue }) => queue.decide(number, verdict));
      this.last = undefined;
      await this.show(verdict ? 'decided' : 'waiting', { number });
    });
  }

  remove(number: number): Promise<void> {
    return this.change(async () => {
      await callProject(({ referrals }) => referrals.remove(number));
      await project.refresh();
      await this.show(this.queue, this.list?.chosen);
    });
  }

  close(): void {
    this.closed = true;
  }

  private async change(work: () => Promise<void>): Promise<void> {
    if (this.deciding) return;
    [this.deciding, this.failure] = [true, undefined];
    await work().catch((error: unknown) => (this.failure = error));
    this.deciding = false;
  }
}
