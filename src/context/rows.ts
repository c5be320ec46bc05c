import { describeStatus, FLAGS, type Context } from './flags.ts';

const COLUMNS = ['start', 'end', 'text', 'label', 'score', ...FLAGS, 'code', 'term'];

/** A table's row for each mention. A note with none keeps a row, to show that it was read. */
export function mentionRows(
  id: string,
  mentions: readonly Partial<Context>[],
  moreColumns: readonly string[] = [],
): Record<string, unknown>[] {
  const columns = ['status', ...COLUMNS, ...moreColumns];
  const empty = { id, ...Object.fromEntries(columns.map((key) => [key, undefined])) };
  if (mentions.length === 0) return [empty];
  return mentions.map((mention) => ({ ...empty, status: describeStatus(mention), ...mention }));
}
