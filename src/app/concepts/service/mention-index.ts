/** Every mention in a project, as a few numbers each, so that 100,000 notes can be counted at once. */
import { CodePoints } from '../../../data/annotations/offsets.ts';
import type { Range } from '../../../data/annotations/types.ts';
import { collapseSpaces } from '../../../data/words.ts';
import type { Note } from '../../project/open-project.ts';
import { pacer } from '../../worker/jobs.ts';
import type { JobMonitor } from '../../worker/protocol.ts';
import { STATUSES, statusOf } from '../mention.ts';
import type { Readings } from './answers.ts';
import type { Corrections } from './corrections.ts';
import type { Marker } from './marker.ts';

/** One way in which a concept is written. */
export interface Form {
  readonly text: string;
  readonly label: string;
  readonly code?: string;
  readonly term?: string;
}

interface Entry {
  /** What it was made from. Each is replaced, never changed. */
  readonly note: Note;
  readonly corrections: Corrections;
  /** For each mention: its form's index, its status's index, its start and its end. */
  readonly numbers: Int32Array;
}

const WIDTH = 4;

export class MentionIndex {
  readonly forms: Form[] = [];
  /** Rises with every change. */
  revision = 0;
  private readonly formIndices = new Map<string, number>();
  private readonly entries: (Entry | undefined)[] = [];

  constructor(
    readonly marker: Marker,
    readonly readings?: Readings,
  ) {}

  /** How many notes it holds. */
  get size(): number {
    return this.entries.filter(Boolean).length;
  }

  /** Reads the notes that are new or changed. What was read before a stop is kept. */
  async update(notes: readonly Note[], monitor: JobMonitor): Promise<void> {
    const stale = notes.filter((note) => {
      const entry = this.entries[note.position];
      return entry?.note !== note || entry.corrections !== this.marker.correctionsOf(note);
    });
    for (const { position } of stale) this.entries[position] = undefined;
    this.revision += stale.length;
    const pace = pacer(monitor);
    for (const [done, note] of stale.entries()) {
      await pace({ stage: 'reading', fraction: done / stale.length });
      this.read(note);
    }
  }

  /** In the order of the notes. */
  forEach(visit: (position: number, form: number, status: number, at: number) => void): void {
    for (const [position, entry] of this.entries.entries()) {
      if (!entry) continue;
      const { numbers } = entry;
      for (let at = 0; at < numbers.length; at += WIDTH) {
        visit(position, numbers[at], numbers[at + 1], at);
      }
    }
  }

  /** @param at as `forEach` gave it */
  mention(position: number, at: number): Range & { note: Note; status: number } {
    const { note, numbers } = this.entries[position] as Entry;
    const [, status, start, end] = numbers.subarray(at, at + WIDTH);
    return { note, status, start, end };
  }

  private read(note: Note): void {
    const found = this.readings?.get(note.position);
    if (this.readings && !found && !note.spans) return;
    const mentions = this.marker.spansOf(note, found);
    const points = new CodePoints(note.text);
    const numbers = new Int32Array(mentions.length * WIDTH);
    for (const [i, mention] of mentions.entries()) {
      const { start, end, label, code, term, fragments } = mention;
      const form = this.formIndex({
        text: points.quote(fragments ?? [mention]),
        label,
        code,
        term,
      });
      numbers.set([form, STATUSES.indexOf(statusOf(mention)), start, end], i * WIDTH);
    }
    this.entries[note.position] = { note, corrections: this.marker.correctionsOf(note), numbers };
    this.revision++;
  }

  private formIndex(form: Form): number {
    const key = `${form.label}\0${form.code ?? ''}\0${form.text}`;
    let index = this.formIndices.get(key);
    if (index === undefined) {
      index = this.forms.push({ ...form, text: collapseSpaces(form.text) }) - 1;
      this.formIndices.set(key, index);
    }
    return index;
  }
}
