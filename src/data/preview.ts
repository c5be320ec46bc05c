/** What the app is told of a table so that it can ask how to read it. Light enough for the page. */
import type { Columns } from './document.ts';
import type { Role } from './table.ts';

export interface TablePreview {
  header: string[];
  /** The best fits for each role. Where there are several, none is proposed. */
  candidates: Record<Role, string[]>;
  proposed: Columns;
  /** Columns whose dates could be day or month first. Choosing one needs `dateOrder`. */
  unclearDates: string[];
  /** Columns whose cells could be one label or several. Choosing one needs `labelSeparator`. */
  unclearLabels: string[];
  /** Of a workbook with several that hold a table. The first is the one described above. */
  sheets?: { name: string; table: TablePreview }[];
}

export function needsAsking(table: TablePreview): boolean {
  const { proposed, candidates, unclearDates, unclearLabels } = table;
  return (
    !proposed.text ||
    Object.values(candidates).some((names) => names.length > 1) ||
    unclearDates.includes(proposed.date ?? '') ||
    unclearLabels.includes(proposed.label ?? '')
  );
}
