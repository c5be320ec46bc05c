/** Tells whether text is CoNLL, and which of its columns hold the tokens and the tags. */
import { isBlank } from '../table.ts';

export interface Layout {
  tabs: boolean;
  token: number;
  /** Counted from the end, where -1 is the last, since a token may hold a space. */
  tag: number;
  /** Tags are bare labels and `O`, with no prefix. */
  bare: boolean;
  /** `-DOCSTART-` parts the documents. Otherwise each sentence is one. */
  documents: boolean;
}

export const DOCUMENT_START = /^\s*-DOCSTART-/i;
/** As in `# id = 7`, unless the line ends in a tag. */
export const COMMENT = /^#/;
export const TAG = /^(?:O|([BIESLUM])(?:[-_](.+))?)$/i;

const SAMPLE_LINES = 5000;
/** Leaves room for a title or a faulty line, which the reader then names. */
const MOST = 0.8;

export function cellsOf(line: string, tabs: boolean): string[] {
  return line
    .trim()
    .split(tabs ? '\t' : /[ \t]+/)
    .map((cell) => cell.trim());
}

export function findLayout(head: string): Layout | undefined {
  const lines = head.split(/\r\n?|\n/, SAMPLE_LINES);
  const documents = /^\s?-DOCSTART-/im.test(head);
  const content = lines.filter(
    (line) => !isBlank(line) && !DOCUMENT_START.test(line) && !COMMENT.test(line),
  );
  if (content.length === 0) {
    return documents ? { tabs: true, token: 0, tag: -1, bare: false, documents } : undefined;
  }
  const most = <T>(items: T[], holds: (item: T) => boolean): boolean =>
    items.filter(holds).length >= MOST * items.length;
  if (!documents && !most(content, (line) => line.length < 300)) return undefined;

  const tabs = most(content, (line) => line.trim().includes('\t'));
  const rows = content.map((line) => cellsOf(line, tabs));
  const width = rows.map((row) => row.length).sort((a, b) => a - b)[rows.length >> 1];
  const isWord = (cell: string): boolean => !cell.includes(' ') || TAG.test(cell);
  if (width < 2 || !most(rows, (row) => row.length === width && row.every(isWord)))
    return undefined;

  // CoNLL 2003 has chunk tags before its entity tags, so the last column that fits is taken.
  const columns = Array.from({ length: width - 1 }, (_, i) =>
    rows.map((row) => row.at(-1 - i) ?? ''),
  );
  const outside = (cell: string): boolean => cell.toUpperCase() === 'O';
  const count = (cells: string[], holds: (cell: string) => boolean): number =>
    cells.filter(holds).length;
  const prefixed = (cell: string): boolean => /^[BIESLU][-_]./i.test(cell);
  // A table of blood groups has B and O too, but has a header, and no empty lines between sentences.
  const sentences =
    documents || lines.slice(1, -1).some((line, i) => isBlank(line) && !isBlank(lines[i + 2]));
  const tagged = columns.findIndex(
    (cells) =>
      most(cells, (cell) => TAG.test(cell)) &&
      (cells.some(prefixed)
        ? sentences || cells.some(outside) || cells.every(prefixed)
        : cells.every((cell) => TAG.test(cell)) && cells.some(outside)),
  );
  const bare = columns.findIndex(
    (cells) =>
      (sentences || outside(cells[0])) &&
      count(cells, outside) >= cells.length / (documents ? 10 : 3),
  );
  if (tagged < 0 && bare < 0) return undefined;

  const numbered = most(rows, ([first]) => /^\d+$/.test(first));
  const tag = -1 - (tagged < 0 ? bare : tagged);
  return { tabs, token: numbered && width + tag > 1 ? 1 : 0, tag, bare: tagged < 0, documents };
}
