/**
 * Checking notes, in the project worker: the note on screen, the way there and back, and what is
 * stored. A test note is shown blank, so that its truth owes nothing to the lexicon or a model.
 */
import { CodePoints } from '../../../data/annotations/offsets.ts';
import type { Range } from '../../../data/annotations/types.ts';
import { collapseSpaces } from '../../../data/words.ts';
import { UserError } from '../../../errors.ts';
import { Queue } from '../../../labelling/queue.ts';
import { spanAround } from '../../../labelling/spans.ts';
import { phraseKey, type PhraseDecision } from '../../../phrases/bank.ts';
import { History } from '../../desk/history.ts';
import { Trail } from '../../desk/trail.ts';
import { isSameMarking } from '../../project/marking.ts';
import type { Note, OpenProject } from '../../project/open-project.ts';
import type { Mention } from '../mention.ts';
import type { Action, Edit, View } from '../protocol.ts';
import type { Readings } from './answers.ts';
import { CORRECTIONS, corrections, UNCORRECTED } from './corrections.ts';
import { applyEdit, type Sheet } from './edits.ts';
import { progressOf, typesIn } from './progress.ts';
import { decide, markerOf, type Marker } from './marker.ts';

type Step = { readonly said: string; readonly position: number } & (
  | { readonly sheet: Sheet; readonly left?: Note }
  | { readonly phrase: string; readonly decision?: PhraseDecision }
);

/** What marks the notes at the time of an action. */
interface Source {
  readonly marker: Marker;
  readonly readings?: Readings;
}

export class Session {
  private readonly queue: Queue;
  private readonly trail = new Trail();
  private readonly skipped = new Set<number>();
  /** The blank test note that the user has been asked about. */
  private queried?: number;
  private readonly history = new History<Step>(
    (step) => this.store(step),
    (step) => 'sheet' in step && !isSameMarking(step.left ?? {}, this.notes[step.position]),
  );

  constructor(
    private readonly project: OpenProject,
    private readonly notes: readonly Note[],
  ) {
    this.queue = new Queue(notes);
  }

  get position(): number | undefined {
    return this.trail.current;
  }

  /** @param readings those of the model that marks the notes, if it is not the lexicon */
  async act(action: Action, readings?: Readings): Promise<View> {
    const said = await this.perform(action, { marker: await markerOf(this.project), readings });
    if (this.position === undefined) this.trail.append(this.queue.next('spans', this.skipped, []));
    return { ...(await this.view({ marker: await markerOf(this.project), readings })), said };
  }

  private get note(): Note | undefined {
    return this.position === undefined ? undefined : this.notes[this.position];
  }

  private async perform(action: Action, source: Source): Promise<string | undefined> {
    const { note } = this;
    switch (action.type) {
      case 'look':
        return undefined;
      case 'open':
        return void this.show(action.position);
      case 'back':
        this.trail.back();
        return undefined;
      case 'forward':
        if (note && !note.spans) this.skipped.add(note.position);
        if (note) this.trail.index++;
        return undefined;
      case 'undo':
      case 'redo': {
        const step = await this.history.retrace(action.type);
        if (step) this.show(step.position);
        return step?.said;
      }
      case 'everywhere':
        return note && this.generalise(note, action.range, source);
      default:
        return note && this.edit(note, action, source);
    }
  }

  private show(position: number): void {
    if (!this.notes[position]) throw new UserError('This project has no such note.');
    if (!this.trail.seek(position)) this.trail.append(position);
  }

  private isUnread({ spans, test, position }: Note, { readings }: Source): boolean {
    return readings !== undefined && !spans && !test && !readings.get(position);
  }

  private shown(note: Note, source: Source): Mention[] {
    const { marker, readings } = source;
    if (note.spans || (!note.test && !this.isUnread(note, source))) {
      return marker.spansOf(note, readings?.get(note.position));
    }
    const own = marker.withContext(note.text, marker.correctionsOf(note).spans);
    return own.sort((a, b) => a.start - b.start);
  }

  private async edit(note: Note, edit: Edit, source: Source): Promise<string | undefined> {
    if (this.isUnread(note, source))
      throw new UserError('Wait until the model has read this note.');
    const shown = this.shown(note, source);
    const isBlank = edit.type === 'check' && note.test && !note.spans && shown.length === 0;
    // One Enter too many would otherwise count every concept in it against the model.
    if (isBlank && this.queried !== note.position) {
      this.queried = note.position;
      throw new UserError(
        'This test note has no marks; mark it, skip it, or press Enter again if it has no concepts.',
      );
    }
    const { marker } = source;
    const before = { note, corrections: marker.correctionsOf(note) };
    const sheet = applyEdit(edit, before, shown, marker);
    if (sheet) await this.history.commit({ sheet, said: sheet.said, position: note.position });
    if (edit.type === 'check') {
      // After going back to mend a note, the user resumes where they were.
      do this.trail.index++;
      while (this.note?.spans);
    }
    return sheet?.said;
  }

  private generalise(note: Note, range: Range, source: Source): Promise<string> {
    if (note.test) {
      throw new UserError('A test note must not teach the lexicon; do this in another note.');
    }
    const span = spanAround(this.shown(note, source), range);
    const { start, end } = span ?? range;
    const text = collapseSpaces(new CodePoints(note.text).slice(start, end));
    const said = `“${text}” is ${span ? `marked as ${span.label}` : 'unmarked'} in every unchecked note`;
    const decision = { text, label: span?.label ?? null, code: span?.code };
    return this.history.commit({ phrase: text, decision, said, position: note.position });
  }

  /** @returns the step that takes it back */
  private async store(step: Step): Promise<Step> {
    const { project } = this;
    const marker = await markerOf(project);
    if ('phrase' in step) {
      await decide(project, step.decision ? [step.decision] : [], [step.phrase]);
      return { ...step, decision: marker.decisions.get(phraseKey(step.phrase)) };
    }
    const { position, sheet } = step;
    const note = this.notes[position];
    const before = { note, corrections: marker.correctionsOf(note) };
    const key = String(position);
    await project.mark(isSameMarking(note, sheet.note) ? [] : [{ position, marking: sheet.note }], [
      sheet.corrections === UNCORRECTED
        ? CORRECTIONS.remove(key)
        : CORRECTIONS.put(key, sheet.corrections),
    ]);
    (await corrections.of(project)).set(position, sheet.corrections);
    return { ...step, sheet: before, left: this.notes[position] };
  }

  private async view(source: Source): Promise<View> {
    const { note, project, notes } = this;
    const spans = note ? this.shown(note, source) : [];
    const own = [...(await corrections.of(project)).values()];
    const used = typesIn([...notes, ...own, { spans }]);
    return {
      note: note && {
        ...{ position: note.position, id: note.id, text: note.text, test: note.test },
        ...{ patient: note.patient, date: note.date, spans },
        checked: note.spans !== undefined,
        unread: this.isUnread(note, source),
      },
      labels: [...new Set([...source.marker.labels, ...used])],
      progress: await progressOf(project),
      can: { back: this.trail.index > 0, ...this.history.can },
    };
  }
}
