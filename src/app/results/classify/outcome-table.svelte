<script lang="ts">
  import { OUTCOMES, outcomeOf, type LabelCounts, type Outcome } from '../../../review/mix-ups.ts';
  import CountGrid, { type Count } from './count-grid.svelte';
  import type { Cell } from './cell.ts';

  const TITLES: Record<Outcome, string> = {
    found: 'Found',
    missed: 'Missed',
    added: 'Wrongly added',
  };

  const { rows, onopen }: { rows: readonly LabelCounts[]; onopen?: (cell: Cell) => void } =
    $props();
  const worstFirst = $derived(rows.toSorted((a, b) => b.missed + b.added - a.missed - a.added));

  function cellOf(row: LabelCounts, outcome: Outcome): Count {
    return {
      notes: row[outcome],
      kind: outcome === 'found' ? 'right' : 'wrong',
      title: `${TITLES[outcome]} ${row.label}`,
      covers: (answer) => outcomeOf(answer, row.label) === outcome,
    };
  }
</script>

<p class="muted">
  Labels with the most errors come first.
  {#if onopen}Choose a cell to read its notes.{/if}
</p>
<CountGrid
  label="Outcomes by label"
  axes={['Label', 'Test notes']}
  columns={OUTCOMES.map((outcome) => TITLES[outcome])}
  rows={worstFirst.map((row) => ({
    name: row.label,
    cells: OUTCOMES.map((outcome) => cellOf(row, outcome)),
  }))}
  {onopen}
/>
