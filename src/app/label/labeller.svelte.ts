/**
 * The page's side of labelling. Keys come faster than notes, so each waits its turn and is read
 * against the note that is on screen by then.
 */
import type { Range } from '../../data/annotations/types.ts';
import { isUserError } from '../../errors.ts';
import { Selector } from '../../labelling/selection.ts';
import { callProject } from '../connection.ts';
import { describeError } from '../job.svelte.ts';
import { project } from '../start/project.svelte.ts';
import type { Action, Edit, View } from './protocol.ts';

/** It may work on the page alone, and throws a `UserError` to refuse. */
export type Intent = (view: View) => Action | undefined;

const REFRESH_MILLISECONDS = 300;

class Labeller {
  view = $state.raw<View>();
  selection = $state.raw<Range>();
  /** The last thing that was stored. */
  said = $state<string>();
  error = $state<string>();
  /** How many turns are waiting, or being stored. */
  waiting = $state(0);

  private readonly text = $derived(this.view?.note?.text ?? '');
  readonly selector = $derived(new Selector(this.text));
  private last: Promise<unknown> = Promise.resolve();
  /** Counts failures. What was typed ahead of one was meant for later notes, so it is dropped. */
  private failures = 0;
  private refresh?: ReturnType<typeof setTimeout>;

  /** Resolves to whether it was done. */
  do(intent: Action | Intent): Promise<boolean> {
    const { failures } = this;
    return this.turn(async () => {
      if (failures !== this.failures) return false;
      const action = typeof intent === 'function' ? this.view && intent(this.view) : intent;
      if (action) await this.send(action);
      this.error = undefined;
      return true;
    });
  }

  /** Fetches what has changed in the background. The note stays, and so does any message. */
  look(): Promise<boolean> {
    return this.turn(async () => {
      await this.send({ type: 'look' });
      return true;
    });
  }

  private turn(work: () => Promise<boolean>): Promise<boolean> {
    this.waiting++;
    const result = this.last
      .then(work)
      .catch((error: unknown) => {
        this.failures++;
        this.error = (isUserError(error) ? '' : 'That was not saved. ') + describeError(error);
        return false;
      })
      .finally(() => this.waiting--);
    return (this.last = result);
  }

  private async send(action: Action): Promise<void> {
    const before = this.view;
    const shown = before?.note?.position;
    const view = await callProject((worker) => worker.labelling.act(action, shown));
    if (view.note?.position !== shown || view.mode !== before?.mode) this.selection = undefined;
    this.view = view;
    if (view.said === undefined) return;
    this.said = view.said;
    clearTimeout(this.refresh);
    this.refresh = setTimeout(() => project.refresh(), REFRESH_MILLISECONDS);
  }
}

export const labeller = new Labeller();

export function edit(made: Edit): Intent {
  return ({ note }) => note && { type: 'edit', edit: made };
}
