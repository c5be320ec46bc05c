/**
 * Reads the i2b2 2010 format: concepts (`.con`), assertions (`.ast`) and relations (`.rel`). A
 * mention is placed by line, from 1, and by token, from 0, with its last token included.
 */
import { labelKey } from '../labels.ts';
import { emptyDraft, setAttribute, type Draft } from './draft.ts';
import { countCodePoints } from './offsets.ts';
import type { Line, Standoff } from './standoff.ts';
import type { Details, Range, Report } from './types.ts';

export const I2B2: Standoff = {
  format: 'i2b2',
  extensions: ['.con', '.ast', '.rel'],
  signature: /^\s*c=".*" \d+:\d+ \d+:\d+\|\|/,
  parse,
};

const MENTION = /^c="(.*)"\s+((\d+):(\d+)\s+(\d+):(\d+))$/s;
const FIELD = /^([tar])="(.+)"$/;

type Token = Range & { text: string };

function parse(lines: Line[], text: string, report: Report): Draft {
  // Releases differ on whether a double space holds an empty token.
  const tokenings = [/\S+/g, /(?<=^| )[^ ]*/g].map((pattern) => tokenise(text, pattern));
  const draft = emptyDraft();
  const concepts = new Map<string, Details>();
  for (const { place, line } of lines) {
    const [first, ...rest] = line.trim().split(/\|\|(?=[ctar]=")/);
    const mention = MENTION.exec(first);
    const fields = new Map(rest.map((part) => FIELD.exec(part) ?? []).map(([, k, v]) => [k, v]));
    const other = MENTION.exec(rest[1] ?? '');
    const [type, assertion, relation] = ['t', 'a', 'r'].map((name) => fields.get(name));
    if (mention && other && relation) {
      draft.relations.push({ place, label: relation, from: keyOf(mention), to: keyOf(other) });
    } else if (mention && type) {
      const key = keyOf(mention);
      const typedKey = `${key} ${type}`;
      let details = concepts.get(typedKey);
      if (!details) {
        const range = tokenings.map((tokens) => find(tokens, mention)).find(Boolean);
        if (!range) {
          report.skip(place, `its tokens, ${mention[2]}, do not hold the text that it quotes`);
          continue;
        }
        details = {};
        concepts.set(typedKey, details);
        draft.spans.push({ key, place, label: type, ranges: [range], details });
      }
      if (assertion) setAttribute(details, 'assertion', assertion);
    } else report.skip(place, 'it is not a whole line of i2b2');
  }
  return draft;
}

function keyOf(mention: RegExpExecArray): string {
  return `${mention.slice(3).join()} ${labelKey(mention[1])}`;
}

/** Each line's tokens, in code points. */
function tokenise(text: string, pattern: RegExp): Token[][] {
  let unit = 0;
  let point = 0;
  const advance = (to: number): number => {
    point += countCodePoints(text.slice(unit, to));
    unit = to;
    return point;
  };
  return [...text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)].map((line) =>
    [...line[1].matchAll(pattern)].map(({ 0: token, index }) => ({
      text: token,
      start: advance(line.index + index),
      end: advance(line.index + index + token.length),
    })),
  );
}

/** The quote is in lower case, and may be spaced differently. */
function find(lines: Token[][], mention: RegExpExecArray): Range | undefined {
  const [firstLine, firstToken, lastLine, lastToken] = mention.slice(3).map(Number);
  const first = lines[firstLine - 1]?.[firstToken];
  const last = lines[lastLine - 1]?.[lastToken];
  const quote = mention[1];
  if (!first || !last || last.end - first.start > 4 * quote.length + 256) return undefined;
  const tokens = lines
    .slice(firstLine - 1, lastLine)
    .flatMap((line, i) =>
      line.slice(i === 0 ? firstToken : 0, i === lastLine - firstLine ? lastToken + 1 : undefined),
    );
  const holds = labelKey(tokens.map(({ text }) => text).join(' ')) === labelKey(quote);
  return holds && first.text && last.text ? { start: first.start, end: last.end } : undefined;
}
