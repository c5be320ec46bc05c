import { SvelteMap } from 'svelte/reactivity';
import { LIST_PAGE, type ListRow } from '../../../store/records.ts';

const startOf = (index: number): number => index - (index % LIST_PAGE);

/** A list in the project worker, of which only the pages near the view and the chosen row are in memory. */
export class PagedList<Row = ListRow> {
  chosen = $state(0);
  private readonly pages = new SvelteMap<number, Row[]>();

  constructor(
    private readonly read: (start: number) => Promise<Row[]>,
    readonly length: number,
  ) {}

  /** Undefined until its page has been read. */
  at(index: number): Row | undefined {
    return this.pages.get(startOf(index))?.[index % LIST_PAGE];
  }

  /** Reads again the pages that are in memory, whose rows have changed. */
  refresh(): void {
    for (const start of this.pages.keys()) this.fetch(start);
  }

  /** @param first the index of the first row in view */
  show(first: number): void {
    const margin = LIST_PAGE / 2;
    const wanted = [Math.max(first - margin, 0), first + margin, this.chosen].map(startOf);
    for (const start of this.pages.keys()) if (!wanted.includes(start)) this.pages.delete(start);
    for (const start of wanted) {
      if (this.pages.has(start)) continue;
      this.pages.set(start, []);
      this.fetch(start);
    }
  }

  private fetch(start: number): void {
    void this.read(start).then(
      (rows) => this.pages.has(start) && this.pages.set(start, rows),
      // The next scroll asks again.
      () => this.pages.delete(start),
    );
  }
}
