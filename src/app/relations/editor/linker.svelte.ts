/** Which span of the Label screen's note is chosen, and which one a link is being made from. */
import type { Span } from '../../../data/annotations/types.ts';
import { UserError } from '../../../errors.ts';
import type { Direction } from '../../../labelling/selection.ts';
import { isSameRange, spanAround } from '../../../labelling/spans.ts';
import type { Schema } from '../../../tasks/relations/schema.ts';
import { callProject } from '../../connection.ts';
import { labeller } from '../../label/labeller.ts';
import { project } from '../../start/project.svelte.ts';

/** Indexes shift as spans are removed, so a span is remembered by what it is. */
type Remembered = Span & { readonly position?: number };

class Linker {
  /** Whether the Label screen draws and edits links. */
  readonly isOn = $derived(project.summary?.task === 'relations');
  usage = $state.raw<Schema>();

  private picked = $state.raw<Remembered>();
  private begun = $state.raw<Remembered>();
  private readonly note = $derived(labeller.view?.note);
  private readonly spans = $derived(this.note?.spans ?? []);

  /** The one that was picked, while the selection is on it. Else the newest around the selection. */
  readonly chosen = $derived.by(() => {
    const { selection } = labeller;
    if (!selection) return undefined;
    const picked = this.indexOf(this.picked);
    if (picked !== undefined && isSameRange(this.spans[picked], selection)) return picked;
    const around = spanAround(this.spans.toReversed(), selection);
    return around && this.spans.indexOf(around);
  });
  readonly source = $derived(this.indexOf(this.begun));

  fetchUsage(): void {
    // A failure here is one of the worker, which the screen reports.
    callProject(({ labelling }) => labelling.usage()).then(
      (found) => (this.usage = found),
      () => {},
    );
  }

  /** For an intent that needs a span. */
  span(): number {
    if (this.chosen !== undefined) return this.chosen;
    throw new UserError('Choose a span first: click its tag, or press [ or ].');
  }

  /** @param span need not be marked yet */
  pick(span: Span): void {
    this.picked = { ...span, position: this.note?.position };
    labeller.selection = { start: span.start, end: span.end };
  }

  /** Through the spans in the order of the text, and round again. */
  step(direction: Direction): void {
    const order = this.spans.toSorted((a, b) => a.start - b.start || b.end - a.end);
    if (order.length === 0) return;
    const from = labeller.selection?.start ?? 0;
    const passed = order.filter(({ start }) => start < from).length;
    const here = this.chosen === undefined ? undefined : order.indexOf(this.spans[this.chosen]);
    const next = here === undefined ? passed + Math.min(direction, 0) : here + direction;
    this.pick(order[(next + order.length) % order.length]);
  }

  begin(): void {
    this.begun = { ...this.spans[this.span()], position: this.note?.position };
  }

  end(): void {
    this.begun = undefined;
  }

  private indexOf(wanted?: Remembered): number | undefined {
    if (!wanted || wanted.position !== this.note?.position) return undefined;
    const at = this.spans.findIndex(
      (span) => isSameRange(span, wanted) && span.label === wanted.label,
    );
    return at < 0 ? undefined : at;
  }
}

export const linker = new Linker();
