/** What each action makes of the notes and the scheme. Nothing here stores anything. */
import { count } from '../../count.ts';
import { labelsOf } from '../../data/document.ts';
import { UserError } from '../../errors.ts';
import type { Mode, QueuedNote } from '../../labelling/queue.ts';
import { checkName, NOUNS, renamed, withLabels, type Scheme } from '../../labelling/scheme.ts';
import { countLinks, spanAround, withoutSpans, withSpan } from '../../labelling/spans.ts';
import type { Edit, Revision } from './protocol.ts';

export interface Change {
  /** As they will be. */
  readonly notes: readonly QueuedNote[];
  readonly scheme?: Scheme;
  readonly said: string;
}

/** @returns no change if the note is right as it is, and whether to go on to the next note */
export function applyEdit(
  edit: Exclude<Edit, { type: 'graph' }>,
  note: QueuedNote,
  mode: Mode,
  { several }: Scheme,
  suggestion?: readonly string[],
): { change?: Change; advance: boolean } {
  const to = (changed: QueuedNote, said: string): Change => ({ notes: [changed], said });
  const label = (labels?: readonly string[]): Change =>
    to(
      withLabels(note, labels, several),
      labels ? `${note.id}: ${labels.join(', ') || 'none of these'}` : `${note.id}: label removed`,
    );
  const own = labelsOf(note);

  switch (edit.type) {
    case 'choose': {
      if (!several) return { change: label([edit.name]), advance: true };
      const others = (own ?? []).filter((name) => name !== edit.name);
      const labels = own?.includes(edit.name) ? others : [...others, edit.name];
      return { change: label(labels.length > 0 ? labels : undefined), advance: false };
    }
    case 'none':
      return { change: label([]), advance: true };
    case 'clear':
      return { change: own && label(undefined), advance: false };
    case 'accept':
      if (mode === 'spans') {
        const empty = to({ ...note, spans: [] }, `${note.id}: nothing to mark`);
        return { change: note.spans ? undefined : empty, advance: true };
      }
      if (own) return { advance: true };
      if (!suggestion) throw new UserError('This note has no suggestion; choose a class for it.');
      return { change: label(suggestion), advance: true };
    case 'mark': {
      const marked = withSpan(note, edit.range, edit.name);
      const change = to(marked, `${note.id}: ${edit.name} marked`);
      return { change: marked === note ? undefined : change, advance: false };
    }
    case 'unmark': {
      const { spans = [] } = note;
      const span = edit.span === undefined ? spanAround(spans, edit.range) : spans[edit.span];
      if (!span) throw new UserError('There is no span here; select one to remove it.');
      const rest = withoutSpans(note, (each) => each === span);
      const lost = countLinks(note) - countLinks(rest);
      const also = lost > 0 ? `, with ${count(lost, 'link')} to it` : '';
      return { change: to(rest, `${note.id}: ${span.label} removed${also}`), advance: false };
    }
  }
}

export function applyRevision(
  revision: Revision,
  notes: readonly QueuedNote[],
  mode: Mode,
  scheme: Scheme,
): Change {
  if (revision.type === 'several') return withSeveral(notes, scheme, revision.several);
  const { name } = revision;
  const names = scheme[mode];
  const others = names.filter((each) => each !== name);
  const change = (list: readonly string[], said: string, to?: string): Change => {
    const changed = notes
      .map((note) => renamed(note, mode, name, to))
      .filter((note) => note !== notes[note.position]);
    const where = changed.length > 0 ? ` in ${count(changed.length, 'note')}` : '';
    return { notes: changed, scheme: { ...scheme, [mode]: list }, said: said + where };
  };

  switch (revision.type) {
    case 'add': {
      const added = checkName(name, names, NOUNS[mode]);
      const said = `Added the ${NOUNS[mode]} ${added}`;
      return { notes: [], scheme: { ...scheme, [mode]: [...names, added] }, said };
    }
    case 'rename': {
      const to = checkName(revision.to, others, NOUNS[mode]);
      const list = names.map((each) => (each === name ? to : each));
      return change(list, `Renamed ${name} to ${to}`, to);
    }
    case 'merge':
      return change(others, `Merged ${name} into ${revision.to}`, revision.to);
    case 'delete':
      return change(others, `Deleted ${name}`);
  }
}

function withSeveral(notes: readonly QueuedNote[], scheme: Scheme, several: boolean): Change {
  const labelled = notes.filter(labelsOf);
  const odd = labelled.filter((note) => labelsOf(note)?.length !== 1).length;
  if (!several && odd > 0) {
    throw new UserError(
      `Give each note exactly one class first: ${count(odd, 'note')} ${odd === 1 ? 'has' : 'have'} several, or none of them.`,
    );
  }
  return {
    notes: labelled.map((note) => withLabels(note, labelsOf(note), several)),
    scheme: { ...scheme, several },
    said: several ? 'A note can now have several classes' : 'A note now has one class',
  };
}
