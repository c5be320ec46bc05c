import type { LabelledDocument } from '../../src/data/document.ts';

/** What each half of the precision rule is measured on. */
export interface Study {
  readonly model: string;
  readonly threads: number;
  readonly train: readonly LabelledDocument[];
  readonly test: readonly LabelledDocument[];
  /** Takes each result as it comes. */
  readonly record: (result: Record<string, unknown>) => void;
}
