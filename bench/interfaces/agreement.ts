import type { Row } from '../../src/tasks/description.ts';

/** Node and Chromium have different versions of V8, whose `Math` may round differently. */
const TOLERANCE = 1e-5;
/** The app's download of labels has columns of its own, and lacks two of triage's. */
const UNSHARED = new Set(['file', 'confirmed', 'plausible', 'unfamiliarity']);

/** How many rows are not the same in both. */
export function countDifferent(rows: readonly Row[], others: readonly Row[]): number {
  const length = Math.max(rows.length, others.length);
  return Array.from({ length }).filter((_, i) => !agree(rows[i], others[i])).length;
}

function agree(a: unknown, b: unknown): boolean {
  if (typeof a === 'number' && typeof b === 'number') return Math.abs(a - b) <= TOLERANCE;
  if (!a || !b || typeof a !== 'object' || typeof b !== 'object') return a === b;
  return Object.keys({ ...a, ...b }).every(
    (key) => UNSHARED.has(key) || agree((a as Row)[key], (b as Row)[key]),
  );
}
