/** Going through a run's suspects: the decisions so far, and which can be undone. */
import { SvelteMap } from 'svelte/reactivity';
import type { Suspect } from '../../../review/suspects.ts';
import { callProject } from '../../connection.ts';
import { project } from '../../start/project.svelte.ts';
import { FixedList } from '../../ui/list/fixed-list.svelte.ts';
import type { Suspects } from '../review-service.ts';
import { describeChange, listLabels } from './sentences.ts';

type Decided = Suspect['decision'];

export class Checking {
  readonly list: FixedList;
  /** What was last done, for a screen reader too. */
  said = $state('');
  error = $state.raw<unknown>();
  /** By place in the list, in the order in which they were made. */
  private readonly decisions = new SvelteMap<number, Decided>();
  /** Keys can come faster than writes, and each must act on the note that the last one led to. */
  private turn = Promise.resolve();

  constructor(
    private readonly run: string,
    private readonly found: Suspects,
  ) {
    const { suspects } = found;
    suspects.forEach(({ decision }, index) => decision && this.decisions.set(index, decision));
    this.list = new FixedList(suspects.length, (index) => ({
      ...suspects[index],
      label: this.describe(index),
    }));
    this.advance();
  }

  get suspect(): Suspect {
    return this.found.suspects[this.list.chosen];
  }

  get decision(): Decided {
    return this.decisions.get(this.list.chosen);
  }

  get open(): number {
    return this.found.total - this.decisions.size;
  }

  get decided(): number {
    return this.decisions.size;
  }

  get changed(): number {
    return [...this.decisions.values()].filter((decision) => decision === 'changed').length;
  }

  decide(decision: NonNullable<Decided>): void {
    this.inTurn(async () => {
      if (this.decision) return;
      const index = this.list.chosen;
      const { position, labels: before, suggested, name } = this.found.suspects[index];
      const after = decision === 'kept' ? before : suggested;
      await callProject(({ review }) => review.decide({ run: this.run, position, before, after }));
      this.decisions.set(index, decision);
      this.said = `Note ${name}: ${this.describe(index)}.`;
      this.advance();
    });
  }

  /** Takes back the chosen note's decision or, if it has none, the latest one. */
  undo(): void {
    this.inTurn(async () => {
      const index = this.decision ? this.list.chosen : [...this.decisions.keys()].at(-1);
      if (index === undefined) return;
      const { position, labels, name } = this.found.suspects[index];
      await callProject(({ review }) => review.undo(position));
      this.decisions.delete(index);
      this.said = `Undone. Note ${name} is labelled ${listLabels(labels)}.`;
      this.list.chosen = index;
    });
  }

  private inTurn(action: () => Promise<void>): void {
    this.turn = this.turn.then(action).then(
      () => {
        this.error = undefined;
        void project.refresh();
      },
      (error) => void (this.error = error),
    );
  }

  private advance(): void {
    const open = this.found.suspects.flatMap((_, index) =>
      this.decisions.has(index) ? [] : index,
    );
    this.list.chosen =
      open.find((index) => index >= this.list.chosen) ?? open[0] ?? this.list.chosen;
  }

  private describe(index: number): string {
    const { labels, suggested } = this.found.suspects[index];
    const decision = this.decisions.get(index);
    if (!decision) return `${describeChange(this.found.suspects[index])}?`;
    return decision === 'kept'
      ? `✓ kept as ${listLabels(labels)}`
      : `✓ changed to ${listLabels(suggested)}`;
  }
}
