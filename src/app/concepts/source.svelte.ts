/** What marks the notes that are not checked: the newest model with the lexicon, unless the user chooses. */
import { call } from '../connection.ts';
import { isBusy, Job } from '../job.svelte.ts';
import { runs } from '../results/runs.svelte.ts';
import { options } from '../train/options.svelte.ts';
import type { Model, Wanted } from './protocol.ts';

class Source {
  /** The model's reading. */
  readonly job = new Job();
  /** Resolves when the reading that is under way ends. */
  idle: Promise<unknown> = Promise.resolve();
  readonly among = $derived(runs.all.filter(({ summary }) => summary.task === 'concepts'));
  /** The run in place of which the user chose the lexicon. A newer run takes over again. */
  private declined = $state<string>();
  private readonly offered = $derived(
    this.among.find((each) => each === runs.current) ?? this.among.at(0),
  );
  readonly run = $derived(this.offered?.id === this.declined ? undefined : this.offered);
  private alone = $state(false);
  /** For the project worker. Undefined for the lexicon. */
  readonly model: Model | undefined = $derived(
    this.run && { run: this.run.id, labels: this.run.summary.labels, alone: this.alone },
  );

  /** @param id empty for the lexicon */
  choose(id: string, alone: boolean): void {
    this.alone = alone;
    this.declined = id ? undefined : this.offered?.id;
    this.job.error = undefined;
    if (id) runs.choose(id);
  }

  /** Has the model read those that it has not. It never queues, since its Stop would end other work. */
  async read(wanted: Wanted): Promise<void> {
    const { run } = this;
    if (!run || isBusy('engine')) return;
    const { id, archive } = run;
    this.idle = this.job.run((report) =>
      call(({ concepts }) => concepts.read({ id, archive }, wanted, options.device, report)),
    );
    await this.idle;
  }
}

export function nameOf(run: string, alone: boolean): string {
  return `${run} ${alone ? 'alone' : 'with lexicon'}`;
}

export const source = new Source();
