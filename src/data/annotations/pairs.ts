/** Tables of marked pairs: each row has a text, two mentions in it, and how they are related. */
import { nameKey } from '../names.ts';
import { isBlank } from '../table.ts';
import { assemble, emptyDraft } from './draft.ts';
import { UNTYPED, type Annotations, type Report } from './types.ts';

/** Indexes into a row's cells. */
export interface MentionColumns {
  start: number;
  end: number;
  text?: number;
  type?: number;
}

export type PairColumns = [MentionColumns, MentionColumns];

const NAMES = [
  ...['e', 'ent', 'entity', 'arg', 'span', 'mention', 'drug'].map((stem) => [
    `${stem}1`,
    `${stem}2`,
  ]),
  ['head', 'tail'],
  ['subject', 'object'],
  ['subj', 'obj'],
];

export function recognisePairs(header: readonly string[]): PairColumns | undefined {
  const keys = header.map(nameKey);
  const mention = (stem: string): MentionColumns | undefined => {
    const find = (...parts: string[]): number | undefined =>
      parts
        .flatMap((part) => [keys.indexOf(stem + part), keys.indexOf(part + stem)])
        .find((index) => index >= 0);
    const start = find('start', 'begin');
    const end = find('end');
    if (start === undefined || end === undefined) return undefined;
    return { start, end, text: find('', 'text'), type: find('type', 'label') };
  };
  for (const stems of NAMES) {
    const [first, second] = stems.map(mention);
    if (first && second) return [first, second];
  }
  return undefined;
}

/** Whether a column's name says that it names the document that a pair's text is from. */
export function namesSource(name: string): boolean {
  return /^((doc|document|note|report|abstract|article|file)(id|name)?|pmid)$/.test(nameKey(name));
}

export function indexesOf(mentions: readonly MentionColumns[]): number[] {
  return mentions
    .flatMap(({ start, end, text, type }) => [start, end, text, type])
    .filter((index) => index !== undefined);
}

/**
 * Two spans, and a relation from the first to the second unless the row is unlabelled. `place`
 * names the row in reports, as in "pairs.csv, row 7".
 */
export function annotationsOfPair(
  columns: PairColumns,
  cells: readonly string[],
  { text, label }: { text: string; label?: string },
  report: Report,
  place: string,
): Annotations {
  const cell = (index?: number): string | undefined => {
    const value = index === undefined ? undefined : cells[index];
    return value === undefined || isBlank(value) ? undefined : value;
  };
  const draft = emptyDraft();
  columns.forEach((mention, index) => {
    const here = `${place}, mention ${index + 1}`;
    const [start, end] = [mention.start, mention.end].map((column) => wholeNumber(cell(column)));
    if (start === undefined || end === undefined) {
      report.skip(here, 'its start or end is not a whole number');
      return;
    }
    draft.spans.push({
      key: String(index),
      place: here,
      label: cell(mention.type)?.trim() ?? UNTYPED,
      ranges: [{ start, end }],
      quote: cell(mention.text),
    });
  });
  if (label !== undefined) {
    draft.relations.push({ place: `${place}, relation`, label, from: '0', to: '1' });
  }
  return assemble({ text, place, ofWords: true }, draft, report);
}

/** Spreadsheets and pandas write 12 as `12.0` or `12,00`. */
function wholeNumber(cell = ''): number | undefined {
  const digits = /^(\d+)(?:[.,]00?)?$/.exec(cell.normalize('NFKC').trim())?.[1];
  return digits === undefined ? undefined : Number(digits);
}
