/** Writes brat's standoff format: a `.txt` and an `.ann` file for each document. */
import type { Document } from '../document.ts';
import type { Warn } from '../table.ts';
import { fileNamer } from './file-names.ts';
import { lossesIn, type Losses } from './losses.ts';
import { CodePoints, countCodePoints } from './offsets.ts';
import type { Annotations, Details, Range } from './types.ts';

/** brat wants the name of a terminology before each code. This one stands for none. */
export const NO_TERMINOLOGY = 'Code:';

/** The type of a note that tells the reader to join a span again where it was cut at line ends. */
export const UNBROKEN = 'Unbroken';

const HELD = ['id', 'text', 'spans', 'relations', 'events', 'groups'];

export async function* writeBrat(
  documents: AsyncIterable<Document> | Iterable<Document>,
  warn: Warn = () => {},
): AsyncIterable<{ name: string; text: string }> {
  const losses = lossesIn('brat', warn);
  const nameOf = fileNamer();
  for await (const document of documents) {
    losses.beyond(document, HELD);
    const name = nameOf(document.id);
    if (name !== document.id) {
      losses.warn('Some ids were changed to make file names that are safe and distinct.');
    }
    yield { name: `${name}.txt`, text: document.text };
    yield { name: `${name}.ann`, text: standoff(document, losses) };
  }
}

function standoff(document: Annotations & { text: string }, { word }: Losses): string {
  const points = new CodePoints(document.text);
  const lines: string[] = [];
  const counts = { T: 0, E: 0, R: 0, A: 0, N: 0, '#': 0 };
  const add = (kind: keyof typeof counts, body: string, details: Details = {}): void => {
    const id = `${kind}${++counts[kind]}`;
    lines.push(`${id}\t${body}\n`);
    for (const [name, value] of Object.entries(details.attributes ?? {})) {
      add('A', `${word(name)} ${id}${value === true ? '' : ` ${word(value)}`}`);
    }
    const codes = details.code?.split('|') ?? [];
    const terms = details.term?.split('|') ?? [];
    codes.forEach((code, i) => {
      const term = i < codes.length - 1 ? (terms[i] ?? '') : terms.slice(i).join('|');
      const terminology = code.includes(':') ? '' : NO_TERMINOLOGY;
      add('N', `Reference ${id} ${terminology}${word(code)}\t${oneLine(term)}`);
    });
    for (const line of details.comment?.split(/\r\n?|\n/) ?? []) {
      add('#', `AnnotatorNotes ${id}\t${line}`);
    }
  };
  const idOf = (span: number, event?: number): string =>
    event === undefined ? `T${span + 1}` : `E${event + 1}`;

  for (const span of document.spans ?? []) {
    const ranges = (span.fragments ?? [span]).flatMap((range) => splitAtLineEnds(points, range));
    const offsets = ranges.map(({ start, end }) => `${start} ${end}`).join(';');
    add('T', `${word(span.label)} ${offsets}\t${oneLine(points.quote(ranges))}`, span);
    if (ranges.length > (span.fragments?.length ?? 1)) {
      add('#', `${UNBROKEN} T${counts.T}\tContinues over line ends`);
    }
  }
  for (const event of document.events ?? []) {
    const roles = numbered(event.arguments.map(({ role }) => word(role)));
    const parts = event.arguments.map((each, i) => `${roles[i]}:${idOf(each.span, each.event)}`);
    add('E', [`${word(event.label)}:${idOf(event.trigger)}`, ...parts].join(' '), event);
  }
  for (const relation of document.relations ?? []) {
    const [first, second] = relation.roles?.map(word) ?? ['Arg1', 'Arg2'];
    const from = idOf(relation.from, relation.fromEvent);
    const to = idOf(relation.to, relation.toEvent);
    add('R', `${word(relation.label)} ${first}:${from} ${second}:${to}`, relation);
  }
  for (const { label, members } of document.groups ?? []) {
    lines.push(
      `*\t${word(label)} ${members.map(({ span, event }) => idOf(span, event)).join(' ')}\n`,
    );
  }
  return lines.join('');
}

/**
 * brat writes a role that an event has again as `Theme2`, then `Theme3`. A role that ends in a digit
 * is left alone, since `Arg12` would be read as another.
 */
function numbered(roles: readonly string[]): string[] {
  const written = new Set(roles);
  const counts = new Map<string, number>();
  return roles.map((role) => {
    let count = (counts.get(role) ?? 0) + 1;
    while (count > 1 && written.has(role + count)) count++;
    counts.set(role, count);
    return count === 1 || /\d$/.test(role) ? role : role + count;
  });
}

function oneLine(text: string): string {
  return text.replace(/[\t\r\n]/g, ' ');
}

/** An annotation takes one line, so brat holds a span that crosses lines as fragments. */
function splitAtLineEnds(points: CodePoints, { start, end }: Range): Range[] {
  const ranges: Range[] = [];
  let at = start;
  for (const part of points.slice(start, end).split(/([\r\n]+)/)) {
    const from = at;
    at += countCodePoints(part);
    if (/^[^\r\n]/.test(part)) ranges.push({ start: from, end: at });
  }
  if (ranges.length === 0) return [{ start, end }];
  ranges[0].start = start;
  ranges[ranges.length - 1].end = end;
  return ranges;
}
