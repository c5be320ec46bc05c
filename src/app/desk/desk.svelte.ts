/**
 * The page's side of working through notes. Keys come faster than notes, so each waits its turn and
 * is read against the note that is on screen by then.
 */
import type { Range } from '../../data/annotations/types.ts';
import { isUserError, UserError } from '../../errors.ts';
import { Selector } from '../../labelling/selection.ts';
import { describeError } from '../job.svelte.ts';
import { project } from '../start/project.svelte.ts';
import type { Way } from './history.ts';

export interface Shown {
  readonly note?: {
    readonly position: number;
    readonly id: string;
    readonly text: string;
    readonly patient?: string;
    readonly date?: string;
    readonly spans?: readonly Range[];
  };
  /** A change of it ends the selection, as a change of note does. */
  readonly mode?: string;
  readonly can: Record<'back' | Way, boolean>;
  /** What the action did. */
  readonly said?: string;
}

/** The actions that every desk has. */
export type Move = { type: 'look' | 'forward' | 'back' | Way } | { type: 'open'; position: number };

/** It may work on the page alone, and throws a `UserError` to refuse. */
export type Intent<View, Action> = (view: View) => Action | Move | undefined;

const REFRESH_MILLISECONDS = 300;

export class Desk<View extends Shown, Action extends object> {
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

  /** @param act asks the project worker, and tells it which note is on screen */
  constructor(private readonly act: (action: Action | Move, shown?: number) => Promise<View>) {}

  /** Resolves to whether it was done. */
  do(intent: Action | Move | Intent<View, Action>): Promise<boolean> {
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

  /** For an intent that needs a selection. */
  selected(): Range {
    if (this.selection) return this.selection;
    throw new UserError('Select some words first, with the mouse or the arrow keys.');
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

  private async send(action: Action | Move): Promise<void> {
    const before = this.view;
    const shown = before?.note?.position;
    const view = await this.act(action, shown);
    if (view.note?.position !== shown || view.mode !== before?.mode) this.selection = undefined;
    this.view = view;
    if (view.said === undefined) return;
    this.said = view.said;
    clearTimeout(this.refresh);
    this.refresh = setTimeout(() => project.refresh(), REFRESH_MILLISECONDS);
  }
}

/** What the parts that screens share can ask of any desk. */
export interface AnyDesk extends Pick<
  Desk<Shown, Move>,
  'view' | 'selection' | 'selector' | 'said' | 'error' | 'waiting' | 'look'
> {
  do(intent: Move | Intent<Shown, Move>): Promise<boolean>;
}
