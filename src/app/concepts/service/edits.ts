/** What each edit makes of a note. Nothing here stores anything. */
import { count } from '../../../count.ts';
import { CodePoints } from '../../../data/annotations/offsets.ts';
import type { Range, Span } from '../../../data/annotations/types.ts';
import { UserError } from '../../../errors.ts';
import {
  countLinks,
  isSameRange,
  retyped,
  spanAround,
  withoutSpans,
} from '../../../labelling/spans.ts';
import { touch } from '../../../text/ranges.ts';
import type { Note } from '../../project/open-project.ts';
import { settled, wordsFor, type Mention } from '../mention.ts';
import type { Edit } from '../protocol.ts';
import { UNCORRECTED, type Corrections } from './corrections.ts';
import type { Marker } from './marker.ts';

/** All that the user can change of a note here. A checked note has spans, and no corrections. */
export interface Sheet {
  readonly note: Note;
  readonly corrections: Corrections;
}

function mentionAt(shown: readonly Mention[], range: Range): Mention {
  const mention = spanAround(shown, range);
  if (mention) return mention;
  throw new UserError('There is no mark here; select one first.');
}

/** Takes away the spans that are gone, and puts one in place of any that has its range. */
function replaced({ note, corrections }: Sheet, gone: readonly Span[], span?: Span): Sheet {
  const isGone = (each: Span): boolean =>
    gone.some((other) => isSameRange(each, other) && each.label === other.label);
  if (!note.spans) {
    const spans = corrections.spans.filter((each) => !isGone(each));
    const removed = [...corrections.removed, ...gone.map(({ start, end }) => ({ start, end }))];
    return { note, corrections: { spans: span ? [...spans, span] : spans, removed } };
  }
  // Relations and events point at a span by its place, so a changed one keeps that.
  const at = note.spans.findIndex((each) => span && isGone(each) && isSameRange(each, span));
  const old = note.spans[at] as Span | undefined;
  const typed = span ? retyped(note, (each) => each === old, span.label) : note;
  const { spans = [] } = typed;
  const all = span ? spans.toSpliced(old ? at : spans.length, 1, span) : spans;
  const rest = withoutSpans({ ...typed, spans: all }, (each) => each !== span && isGone(each));
  return { note: rest, corrections };
}

/**
 * @param shown what is marked on screen
 * @returns undefined if the note is right as it is
 */
export function applyEdit(
  edit: Edit,
  sheet: Sheet,
  shown: readonly Mention[],
  marker: Marker,
): (Sheet & { said: string }) | undefined {
  const { note } = sheet;
  const to = (next: Sheet, said: string): Sheet & { said: string } => {
    const lost = countLinks(note) - countLinks(next.note);
    const also = lost > 0 ? `, and ${count(lost, 'link')} with it` : '';
    return { ...next, said: `${note.id}: ${said}${also}` };
  };
  const quoted = ({ start, end }: Range): string =>
    `“${new CodePoints(note.text).slice(start, end)}”`;

  switch (edit.type) {
    case 'mark': {
      const { range, label } = edit;
      const { start, end } = range;
      const same = shown.filter((each) => isSameRange(each, range));
      if (same.some((each) => each.label === label)) return undefined;
      // A code belongs to its type, but what the note says of the words still holds.
      const { attributes, fragments, comment } = same.at(0) ?? {};
      const kept = same.length > 0 && { attributes, fragments, comment };
      const [span] = marker.coded(note.text, [{ start, end, label, ...kept }]);
      const gone = same.length > 0 ? [same[0]] : shown.filter((each) => touch(each, range));
      return to(replaced(sheet, gone, span), `${quoted(range)} marked as ${label}`);
    }
    case 'unmark': {
      const mention = mentionAt(shown, edit.range);
      return to(replaced(sheet, [mention]), `${quoted(mention)} unmarked`);
    }
    case 'flag': {
      const mention = mentionAt(shown, edit.range);
      const on = !mention[edit.flag];
      const span = settled(mention, { ...mention, [edit.flag]: on });
      const said = `${quoted(mention)} is ${on ? '' : 'not '}${wordsFor(edit.flag)}`;
      return to(replaced(sheet, [mention], span), said);
    }
    case 'check': {
      if (note.spans) return undefined;
      const spans = shown.map((mention) => settled(mention, mention));
      const said = `checked, with ${count(spans.length, 'mark')}`;
      return to({ note: { ...note, spans }, corrections: UNCORRECTED }, said);
    }
    case 'uncheck': {
      if (!note.spans) return undefined;
      if (note.events?.length || countLinks(note) > 0) {
        throw new UserError('This note’s marks have links between them, so it stays checked.');
      }
      const removed = marker.marks(note.text).map(({ start, end }) => ({ start, end }));
      const corrections = { spans: marker.coded(note.text, note.spans), removed };
      return to({ note: { ...note, spans: undefined }, corrections }, 'no longer checked');
    }
  }
}
