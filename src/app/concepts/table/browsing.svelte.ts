/** Where the user is in the table. It outlives the tab, so that they come back to it from a note. */
import type { Status } from '../mention.ts';
import type { ConceptRow, Query } from '../protocol.ts';

class Browsing {
  query = $state.raw<Query>({
    grouping: 'code',
    search: '',
    label: '',
    order: 'notes',
    reversed: false,
  });
  first = $state(0);
  chosen = $state.raw<ConceptRow>();
  /** Undefined for every mention of the chosen row. */
  status = $state<Status>();
  firstMention = $state(0);

  ask(changed: Partial<Query>): void {
    if (changed.grouping) this.chosen = undefined;
    [this.query, this.first] = [{ ...this.query, ...changed }, 0];
  }

  choose(row: ConceptRow, status?: Status): void {
    [this.chosen, this.status, this.firstMention] = [row, status, 0];
  }
}

export const browsing = new Browsing();
