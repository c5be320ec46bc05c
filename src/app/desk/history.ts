/** Undo and redo, of steps that must be stored before they count. */
import { UserError } from '../../errors.ts';

export type Way = 'undo' | 'redo';

const MAX_UNDO = 1000;

export class History<Step extends { readonly said: string }> {
  private readonly steps: Record<Way, Step[]> = { undo: [], redo: [] };

  /**
   * @param store resolves to the step that takes this one back
   * @param isStale whether something else has changed what the step would overwrite
   */
  constructor(
    private readonly store: (step: Step) => Promise<Step>,
    private readonly isStale: (step: Step) => boolean,
  ) {}

  get can(): Record<Way, boolean> {
    return { undo: this.steps.undo.length > 0, redo: this.steps.redo.length > 0 };
  }

  /** @returns what it did */
  async commit(step: Step): Promise<string> {
    this.steps.undo.push(await this.store(step));
    if (this.steps.undo.length > MAX_UNDO) this.steps.undo.shift();
    this.steps.redo = [];
    return step.said;
  }

  /** Undefined if there is nothing to take back. */
  async retrace(way: Way): Promise<Step | undefined> {
    const step = this.steps[way].at(-1);
    if (!step) return undefined;
    if (this.isStale(step)) {
      this.steps[way].pop();
      throw new UserError(
        'That note has since been changed on another screen, so it was left alone.',
      );
    }
    const opposite = await this.store(step);
    this.steps[way].pop();
    this.steps[way === 'undo' ? 'redo' : 'undo'].push(opposite);
    return { ...step, said: `${way === 'undo' ? 'Undone' : 'Redone'}: ${step.said}` };
  }
}
