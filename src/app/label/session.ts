/**
 * Labelling, in the project worker: the note on screen, and the way there and back. An action
 * changes nothing here until it is stored.
 */
import { UserError } from '../../errors.ts';
import { isFiltered, type Filter } from '../../labelling/filter.ts';
import { tally } from '../../labelling/progress.ts';
import { isDone, Queue, type Mode, type QueuedNote } from '../../labelling/queue.ts';
import type { Scheme } from '../../labelling/scheme.ts';
import type { Advice, Answers, Lesson } from '../../labelling/suggester.ts';
import type { LabellingRecord } from '../../store/records.ts';
import { History, type Way } from '../desk/history.ts';
import { Trail } from '../desk/trail.ts';
import { isSameMarking } from '../project/marking.ts';
import type { OpenProject } from '../project/open-project.ts';
import { editGraph } from '../relations/editor/edits.ts';
import { usageIn } from '../relations/editor/usage.ts';
import { applyEdit, applyRevision, type Change } from './edits.ts';
import { Offers } from './offers.ts';
import type { Action, Edit, View } from './protocol.ts';
import { recordOf, withNamesInUse, withScheme } from './record.ts';
import { Search } from './search.ts';

/** The change that takes an action back, and where the action was made. */
interface Step extends Change {
  readonly mode: Mode;
  readonly position?: number;
  /** The notes as the action left them. */
  readonly left?: readonly QueuedNote[];
}

export class Session {
  private readonly queue: Queue;
  private seen = new Trail();
  private list?: Search;
  private readonly history = new History<Step>(
    (step) => this.store(step),
    ({ left = [] }) => left.some((note) => !isSameMarking(note, this.notes[note.position])),
  );
  private readonly offers = new Offers();
  private disagreeing?: Answers;

  private constructor(
    private readonly project: Pick<OpenProject, 'mark' | 'shelf'>,
    private readonly notes: readonly QueuedNote[],
    private record: LabellingRecord,
  ) {
    this.queue = new Queue(notes);
    this.record = withNamesInUse(record, notes);
    this.search();
  }

  static async open(project: OpenProject): Promise<Session> {
    return new Session(project, await project.notes(), await recordOf(project));
  }

  get position(): number | undefined {
    return this.trail.current;
  }

  async act(action: Action): Promise<View> {
    this.record = withNamesInUse(this.record, this.notes);
    const said = await this.perform(action);
    // Notes may have been added, or a label removed, since the queue ran out.
    if (!this.list && this.position === undefined) this.seen.append(this.next());
    return { ...this.view(), said };
  }

  lesson(): Lesson {
    const { scheme, skipped } = this.record;
    const { classes, several } = scheme;
    const notes = this.queue.lesson(classes, new Set(skipped), this.position);
    return { ...notes, classes, several, check: this.awaitsCheck };
  }

  advise(advice: Advice): void {
    this.offers.advice = advice;
  }

  disagree(answers: Answers): void {
    if (!this.awaitsCheck) return;
    this.disagreeing = answers;
    this.search();
  }

  private get trail(): Trail {
    return this.list?.trail ?? this.seen;
  }

  private get note(): QueuedNote | undefined {
    return this.position === undefined ? undefined : this.notes[this.position];
  }

  private get awaitsCheck(): boolean {
    return this.record.filter.state === 'disagreeing' && !this.disagreeing;
  }

  private async perform(action: Action): Promise<string | undefined> {
    switch (action.type) {
      case 'edit':
        return this.edit(action.edit);
      case 'revise': {
        const { mode, scheme } = this.record;
        return this.commit(applyRevision(action.revision, this.notes, mode, scheme));
      }
      case 'undo':
      case 'redo':
        return this.retrace(action.type);
      case 'forward':
        return this.forward();
      case 'back':
        this.trail.back();
        break;
      case 'open':
        await this.show(action.position);
        break;
      case 'page':
        this.trail.index = action.first;
        break;
      case 'filter':
        await this.setFilter(action.filter);
        break;
      case 'mode':
        await this.setMode(action.mode);
    }
  }

  private async edit(edit: Edit): Promise<string | undefined> {
    const { note } = this;
    if (!note) return undefined;
    if (edit.type === 'graph') {
      const made = editGraph(edit.edit, note, usageIn(this.notes));
      const change = made && { notes: [made.note], said: `${note.id}: ${made.said}` };
      return change && this.commit(change, note.position);
    }
    const { mode, scheme } = this.record;
    const { change, advance } = applyEdit(edit, note, mode, scheme, this.offers.shown);
    const said = change && (await this.commit(change, note.position));
    if (!advance) return said;
    this.trail.index++;
    // After going back to mend a label, the user resumes where they were.
    while (!this.list && this.note && isDone(this.note, mode)) this.seen.index++;
    return said;
  }

  private async forward(): Promise<string | undefined> {
    const { note, record } = this;
    if (!note) return undefined;
    const skips =
      !this.list && !isDone(note, record.mode) && !record.skipped.includes(note.position);
    if (skips) await this.keep({ skipped: [...record.skipped, note.position] });
    this.trail.index++;
    return skips ? `${note.id}: skipped` : undefined;
  }

  private next(): number | undefined {
    const { mode, skipped } = this.record;
    return this.queue.next(
      mode,
      new Set(skipped),
      mode === 'classes' ? this.offers.advice.order : [],
    );
  }

  private async show(position: number): Promise<void> {
    if (!this.notes[position]) throw new UserError('This project has no such note.');
    if (this.trail.seek(position)) return;
    if (this.list) await this.setFilter({});
    if (!this.seen.seek(position)) this.seen.append(position);
  }

  private commit(change: Change, position?: number): Promise<string> {
    return this.history.commit({ ...change, mode: this.record.mode, position });
  }

  private async retrace(way: Way): Promise<string | undefined> {
    const step = await this.history.retrace(way);
    if (!step) return undefined;
    await this.setMode(step.mode);
    if (step.position !== undefined) await this.show(step.position);
    return step.said;
  }

  /** @returns the step that takes it back */
  private async store(step: Step): Promise<Step> {
    const { scheme, filter } = this.record;
    const stored = (): QueuedNote[] => step.notes.map(({ position }) => this.notes[position]);
    const before = stored();
    // The scheme goes with every change, so that the number keys of imported labels stay put.
    const record = withScheme(this.record, step.scheme ?? scheme);
    await this.project.mark(
      step.notes.map((note) => ({ position: note.position, marking: note })),
      [{ kind: 'labelling', key: 'record', value: record }],
    );
    this.record = record;
    if (step.scheme) this.offers.withdraw();
    if (record.filter !== filter) this.search();
    return { ...step, notes: before, left: stored(), scheme: step.scheme && scheme };
  }

  private async keep(changed: Partial<LabellingRecord>): Promise<void> {
    const value = { ...this.record, ...changed };
    await this.project.shelf.write([{ kind: 'labelling', key: 'record', value }], 'your place');
    this.record = value;
  }

  private async setFilter(filter: Filter): Promise<void> {
    await this.keep({ filter });
    if (filter.state !== 'disagreeing') this.disagreeing = undefined;
    this.search();
  }

  private async setMode(mode: Mode): Promise<void> {
    if (mode === this.record.mode) return;
    const { position } = this;
    const { text, state, cell, positions } = this.record.filter;
    const filter = { text, cell, positions, state: state === 'disagreeing' ? undefined : state };
    await this.keep({ mode, filter });
    this.disagreeing = undefined;
    this.search();
    if (position !== undefined) await this.show(position);
  }

  private search(): void {
    const { notes, record, disagreeing } = this;
    this.list = isFiltered(record.filter) ? new Search(notes, record, disagreeing) : undefined;
  }

  private view(): View {
    const { note, trail, list } = this;
    const { mode, scheme, filter, skipped } = this.record;
    return {
      ...{ mode, scheme, filter, note },
      tally: tally(this.notes, mode, new Set(skipped)),
      suggestion: this.offer(scheme),
      found: list && { ...list.page(), pending: this.awaitsCheck },
      can: { back: trail.index > 0, ...this.history.can },
    };
  }

  private offer(scheme: Scheme): readonly string[] | undefined {
    const { note } = this;
    if (!note || note.test || this.record.mode === 'spans') return this.offers.withdraw();
    if (isDone(note, 'classes')) return this.disagreeing?.get(note.position);
    return this.offers.make(note.position, scheme);
  }
}
