import type { ListRow } from '../../../store/records.ts';

/** Rows that are all in memory, in the shape that a `RowList` shows. */
export class FixedList {
  chosen = $state(0);

  constructor(
    readonly length: number,
    readonly at: (index: number) => ListRow & { position: number },
  ) {}
}
