/** Reads the lines of brat's standoff format: https://brat.nlplab.org/standoff.html */
import { NO_TERMINOLOGY, UNBROKEN } from './brat-writer.ts';
import { DANGLING, emptyDraft, setAttribute, type Draft } from './draft.ts';
import type { Line, Standoff } from './standoff.ts';
import type { Details, Report } from './types.ts';

export const BRAT: Standoff = {
  format: 'brat',
  extensions: ['.ann'],
  signature: /^\s*T\d+\t\S+ \d+ \d+[;\t]/,
  parse,
};

const SPAN = /^\s*\S+\s+(\S+)\s+(\d+\s+\d+(?:;\s*\d+\s+\d+)*)(?:\s(.*))?$/s;
const MALFORMED = 'it is not a whole line of brat';

function parse(lines: Line[], _text: string, report: Report): Draft {
  const draft = emptyDraft();
  const described = new Map<string, Details>();
  const unbroken = new Set<string | undefined>();
  const additions: (Fields & { place: string })[] = [];
  for (const { place, line } of lines) {
    const fields = split(line);
    const details: Details = {};
    if (fields.key[0] === '#' && fields.label === UNBROKEN) unbroken.add(fields.parts[0]);
    else if (/^[AMN#]/.test(fields.key)) additions.push({ ...fields, place });
    else if (described.has(fields.key)) report.skip(place, 'an earlier line has the same id');
    else if (!addLine(draft, { line, place }, fields, details)) report.skip(place, MALFORMED);
    else if (fields.key !== '*') described.set(fields.key, details);
  }
  for (const span of draft.spans) span.unbroken = unbroken.has(span.key);
  // These may come before the line that they describe.
  for (const { place, ...fields } of additions) {
    const details = described.get(fields.parts[0]);
    const fault =
      fields.parts.length === 0 ? MALFORMED : details ? describe(details, fields) : DANGLING;
    if (fault) report.skip(place, fault);
  }
  return draft;
}

/** A line is an id, a tab, words parted by spaces, and perhaps a tab and free text. */
interface Fields {
  key: string;
  label: string;
  parts: string[];
  tail: string;
}

function split(line: string): Fields {
  const [, key = '', body = '', tail = ''] = /^\s*(\S+)\s+([^\t]*)\t?(.*)$/s.exec(line) ?? [];
  const [label, ...parts] = body.trim().split(/\s+/);
  return { key, label, parts, tail };
}

/** `Theme:T3` gives its role and its key. */
function argument(part: string): { role: string; key: string } {
  const colon = part.lastIndexOf(':');
  return { role: part.slice(0, Math.max(colon, 0)), key: part.slice(colon + 1) };
}

function addLine(draft: Draft, { line, place }: Line, fields: Fields, details: Details): boolean {
  const { key, label, parts } = fields;
  switch (key[0]) {
    case 'T': {
      const [, type, offsets, quote] = SPAN.exec(line) ?? [];
      if (!type) return false;
      const ranges = offsets.split(';').map((pair) => {
        const [start, end] = pair.trim().split(/\s+/).map(Number);
        return { start, end };
      });
      draft.spans.push({ key, place, label: type, ranges, quote, details });
      return true;
    }
    case 'E': {
      const all = [label, ...parts].map(argument);
      if (all.some(({ role }) => role === '')) return false;
      const [trigger, ...rest] = all;
      draft.events.push({
        key,
        place,
        label: trigger.role,
        trigger: trigger.key,
        arguments: rest,
        details,
      });
      return true;
    }
    case 'R': {
      const ends = parts.map(argument);
      if (ends.length !== 2 || ends.some(({ role }) => role === '')) return false;
      const [from, to] = ends[0].role === 'Arg2' ? ends.reverse() : ends;
      const usual = from.role === 'Arg1' && to.role === 'Arg2';
      const roles = usual ? undefined : ([from.role, to.role] as [string, string]);
      draft.relations.push({ place, label, from: from.key, to: to.key, roles, details });
      return true;
    }
    case '*':
      if (parts.length === 0) return false;
      draft.groups.push({ place, label, members: parts });
      return true;
    default:
      return false;
  }
}

/** Adds an attribute, a normalisation or a note, or else says why it cannot. */
function describe(details: Details, { key, label, parts, tail }: Fields): string | undefined {
  const value = parts.slice(1).join(' ');
  if (key[0] === '#') {
    const comment = value && !tail ? value : tail;
    details.comment = details.comment === undefined ? comment : `${details.comment}\n${comment}`;
  } else if (key[0] === 'N') {
    if (value === '') return MALFORMED;
    if (details.term) details.term += `|${tail}`;
    else if (tail) details.term = '|'.repeat(details.code?.split('|').length ?? 0) + tail;
    const code = value.startsWith(NO_TERMINOLOGY) ? value.slice(NO_TERMINOLOGY.length) : value;
    details.code = details.code === undefined ? code : `${details.code}|${code}`;
  } else if (Object.hasOwn(details.attributes ?? {}, label)) {
    if (details.attributes?.[label] !== (value || true)) {
      return 'an earlier line gives this attribute another value';
    }
  } else setAttribute(details, label, value || true);
  return undefined;
}
