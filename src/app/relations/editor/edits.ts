/** What each edit of spans, links and values makes of a note. Nothing here stores anything. */
import type { Range } from '../../../data/annotations/types.ts';
import type { Document } from '../../../data/document.ts';
import { UserError } from '../../../errors.ts';
import { checkName } from '../../../labelling/scheme.ts';
import { isSameRange, retyped } from '../../../labelling/spans.ts';
import { linkLabels, type Schema } from '../../../tasks/relations/schema.ts';
import type { Link } from '../../../tasks/relations/types.ts';
import { linksOf, relabelled, withLink, withoutEvents, withValue } from '../links.ts';

/** Spans are known by their indexes, and links by theirs in `linksOf`. */
export type GraphEdit =
  | { type: 'add'; range: Range; name: string }
  | { type: 'retype'; span: number; name: string }
  | { type: 'value'; span: number; name: string; value?: string | true }
  | { type: 'link'; from: number; to: number }
  | { type: 'relabel'; link: number; label?: string };

/** @returns nothing if the note is right as it is */
export function editGraph<T extends Document>(
  edit: GraphEdit,
  note: T,
  schema: Schema,
): { note: T; said: string } | undefined {
  const { spans = [] } = note;
  const isPairs = schema.kind === 'pairs';
  /** A marked pair is learned from its label. */
  const linked = (changed: T): T =>
    isPairs ? { ...changed, label: changed.relations?.at(0)?.label } : changed;
  const isTaken = (range: Range, label: string): boolean =>
    spans.some((span) => isSameRange(span, range) && span.label === label);

  switch (edit.type) {
    case 'add': {
      const { range, name: label } = edit;
      if (isTaken(range, label)) return undefined;
      if (isPairs && spans.length >= 2)
        throw new UserError('A marked pair has just two spans; remove one first.');
      const added = { ...note, spans: [...spans, { start: range.start, end: range.end, label }] };
      return { note: linked(withEvent(added, spans.length, schema)), said: `${label} marked` };
    }
    case 'retype': {
      const span = spans[edit.span];
      if (isTaken(span, edit.name)) {
        throw new UserError(`These words are marked as ${edit.name} already.`);
      }
      const changed = retyped(note, (each) => each === span, edit.name);
      const said = `${span.label} changed to ${edit.name}`;
      // One event of an argument's type would make a trigger of every span of that type.
      const isPlain = schema.types.includes(edit.name) && !schema.triggers.includes(edit.name);
      const fitted = isPlain
        ? withoutEvents(changed, edit.span)
        : withEvent(changed, edit.span, schema);
      return { note: fitted, said };
    }
    case 'value': {
      const { span, name } = edit;
      const value =
        typeof edit.value === 'string' ? checkName(edit.value, [], 'value') : edit.value;
      const said = value === undefined ? 'cleared' : value === true ? 'set' : `set to ${value}`;
      return { note: withValue(note, span, name, value), said: `${name} ${said}` };
    }
    case 'link': {
      const link = likelyLink(note, edit, schema);
      const changed = withLink(withEvent(note, link.from, schema), link);
      return { note: linked(changed), said: `linked as ${link.label}` };
    }
    case 'relabel': {
      const before = linksOf(note)[edit.link].label;
      const label = edit.label === undefined ? undefined : checkName(edit.label, [], 'link');
      const said = `the link ${before} ${label ? `changed to ${label}` : 'removed'}`;
      return { note: linked(relabelled(note, edit.link, label)), said };
    }
  }
}

/** A span whose type stands for events in the project gets one. */
function withEvent<T extends Document>(note: T, span: number, { triggers }: Schema): T {
  const { spans = [], events = [] } = note;
  const { label } = spans[span];
  if (!triggers.includes(label) || events.some(({ trigger }) => trigger === span)) return note;
  return { ...note, events: [...events, { trigger: span, label, arguments: [] }] };
}

/** It runs the way, and has the name, that is commonest between these two types. */
function likelyLink(note: Document, ends: Omit<Link, 'label'>, schema: Schema): Link {
  const { spans = [] } = note;
  if (ends.from === ends.to) throw new UserError('Choose another span to link this one to.');
  const isPairs = schema.kind === 'pairs';
  const usual = (from: number, to: number): string[] =>
    schema.links
      .filter((link) => link.from === spans[from].label && link.to === spans[to].label)
      .map(({ label }) => label);
  const isTrigger = (span: number): boolean => schema.triggers.includes(spans[span].label);
  const fit = (from: number, to: number): number =>
    isPairs ? to - from : 2 * Math.sign(usual(from, to).length) + Number(isTrigger(from));
  const isReversed = fit(ends.to, ends.from) > fit(ends.from, ends.to);
  const [from, to] = isReversed ? [ends.to, ends.from] : [ends.from, ends.to];

  const taken = linksOf(note)
    .filter((link) => link.from === from && link.to === to)
    .map(({ label }) => label);
  const names = [...usual(from, to), ...(isPairs ? linkLabels(schema) : [])];
  const label = (names.length > 0 ? names : [spans[to].label]).find(
    (each) => !taken.includes(each),
  );
  if (label === undefined || (isPairs && taken.length > 0)) {
    throw new UserError('These spans are linked already; change that link’s name instead.');
  }
  return { from, to, label };
}
