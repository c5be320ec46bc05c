/** Tells a cell that lists several labels from one label that has a comma or a slash in it. */
import { tally } from '../group-by.ts';
import { labelKey } from './labels.ts';
import { isBlank } from './table.ts';

/** The separator of a column whose cells are lists already, as in JSON: nothing more is split. */
export const BRACKETS = '[]';

/** A slash joins the halves of one name too often to be split without being asked. */
const SURE_SEPARATORS = [';', '|', ',', '\n'];
const SEPARATORS = [...SURE_SEPARATORS, '/'];

/** Sticky, so that a string with no end is searched once. */
const ITEM = /[\s,]*("[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'|-?\d+(?:\.\d+)?)/gy;

/** The labels of a list as JSON, Python or NumPy prints it. Undefined for any other cell. */
export function parseList(cell: string): string[] | undefined {
  if (!/^\s*\[/.test(cell)) return undefined;
  const inside = cell.trim().slice(1);
  if (!/^[\s,]*\]$/.test(inside.replace(ITEM, ''))) return undefined;
  return Array.from(inside.matchAll(ITEM), ([, item]) => {
    if (!/^["']/.test(item)) return item;
    try {
      return JSON.parse(item) as string;
    } catch {
      return item.slice(1, -1).replace(/\\(['"\\])/g, '$1');
    }
  });
}

export interface Suspicion {
  separator: string;
  /** The cells are lists beyond reasonable doubt. */
  plain: boolean;
}

/** Of the combinations, the share that must be made of free parts. The rest have a rare label. */
const PLAIN_SHARE = 2 / 3;
/** Of the combinations, the share that must be made of recurring parts to be worth a question. */
const DOUBTFUL_SHARE = 1 / 3;

/** The separator, if any, by which the cells' parts recur alone and in other combinations. */
export function suspectLists(cells: Iterable<string>): Suspicion | undefined {
  const distinct = [...new Set(cells)];
  const found = SEPARATORS.flatMap((separator) => judge(distinct, separator) ?? []);
  return found.find(({ plain }) => plain) ?? found.at(0);
}

function judge(cells: readonly string[], separator: string): Suspicion | undefined {
  const lists = cells.map((cell) =>
    cell
      .split(separator)
      .filter((part) => !isBlank(part))
      .map(labelKey),
  );
  const distinct = [...new Map(lists.map((parts) => [parts.join(' '), parts])).values()];
  const combinations = distinct.filter((parts) => parts.length > 1);
  if (combinations.length === 0) return undefined;

  const uses = tally(distinct.flat());
  const alone = new Set(distinct.filter((parts) => parts.length === 1).flat());
  const leading = new Set(combinations.map(([first]) => first));
  const following = new Set(combinations.flatMap((parts) => parts.slice(1)));
  // The "viral" of "Pneumonia, viral" recurs, but never stands alone or comes first.
  const isFree = (part: string): boolean =>
    alone.has(part) || (leading.has(part) && following.has(part));
  const recurs = (part: string): boolean => uses.get(part) !== 1;
  const share = (fits: (parts: string[]) => boolean): number =>
    combinations.filter(fits).length / combinations.length;

  const plain =
    SURE_SEPARATORS.includes(separator) &&
    alone.size > 0 &&
    combinations.flat().some((part) => (uses.get(part) ?? 0) > 2) &&
    share((parts) => parts.every(isFree)) >= PLAIN_SHARE;
  // Names seldom have a semicolon or a bar, so there one recurring part is enough for a question.
  const doubtful = /[;|]/.test(separator)
    ? share((parts) => parts.some(recurs))
    : share((parts) => parts.every(recurs));
  return plain || doubtful >= DOUBTFUL_SHARE ? { separator, plain } : undefined;
}
