import { SvelteMap } from 'svelte/reactivity';
import { LIST_PAGE, type ListName, type ListRow } from '../../store/records.ts';
import { callProject } from '../connection.ts';

const startOf = (index: number): number => index - (index % LIST_PAGE);

/** A stored list, of which only the pages near the view and the chosen row are in memory. */
export class PagedList {
  chosen = $state(0);
  private readonly pages = new SvelteMap<number, ListRow[]>();

  constructor(
    private readonly name: ListName,
    readonly length: number,
  ) {}

  /** Undefined until its page has been read. */
  at(index: number): ListRow | undefined {
    return this.pages.get(startOf(index))?.[index % LIST_PAGE];
  }

  /** @param first the index of the first row in view */
  show(first: number): void {
    const margin = LIST_PAGE / 2;
    const wanted = [Math.max(first - margin, 0), first + margin, this.chosen].map(startOf);
    for (const start of this.pages.keys()) if (!wanted.includes(start)) this.pages.delete(start);
    for (const start of wanted) {
      if (this.pages.has(start)) continue;
      this.pages.set(start, []);
      void callProject((project) => project.notes.rows(this.name, start)).then((rows) => {
        if (this.pages.has(start)) this.pages.set(start, rows);
      });
    }
  }
}
