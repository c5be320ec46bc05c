<script lang="ts">
  import { count } from '../../../count.ts';
  import { chooseAxis, listMixUps, type Confusion } from '../../../review/mix-ups.ts';
  import { whole } from '../words.ts';
  import CountGrid, { type Count } from './count-grid.svelte';
  import type { Cell } from './cell.ts';

  /** A larger grid cannot be read, so further labels share a row and a column. */
  const MOST_LABELS = 13;
  const MIX_UPS_LISTED = 8;

  const { confusion, onopen }: { confusion: Confusion; onopen?: (cell: Cell) => void } = $props();
  const { labels, counts } = $derived(confusion);
  let focus = $state<number>();
  const axis = $derived(chooseAxis(confusion, MOST_LABELS, focus));
  const mixUps = $derived(listMixUps(confusion, focus).slice(0, MIX_UPS_LISTED));

  function nameOf(covered: readonly number[]): string {
    return covered.length === 1 ? labels[covered[0]] : count(covered.length, 'other label');
  }

  function cellOf(row: readonly number[], column: readonly number[]): Count {
    let notes = 0;
    for (const truth of row) for (const given of column) notes += counts[truth][given];
    const has = (covered: readonly number[], [label]: readonly string[]): boolean =>
      covered.includes(labels.indexOf(label));
    return {
      notes,
      kind: row[0] !== column[0] ? 'wrong' : row.length > 1 ? 'mixed' : 'right',
      title: `Labelled ${nameOf(row)}, model said ${nameOf(column)}`,
      covers: ({ truth, given }) => has(row, truth) && has(column, given),
    };
  }
</script>

<div class="row spread">
  <p class="muted">
    Outlined cells are right answers.
    {#if onopen}Choose a cell, by click or with the arrow keys and Enter, to read its notes.{/if}
  </p>
  {#if labels.length > MOST_LABELS}
    <label class="row">
      Of {labels.length} labels, show
      <select bind:value={focus} translate="no">
        <option value={undefined}>those most mixed up</option>
        {#each labels as label, index (index)}<option value={index}>{label}</option>{/each}
      </select>
    </label>
  {/if}
</div>

<div class="panes">
  {#key focus}
    <CountGrid
      label="Confusion matrix"
      axes={['Labelled', 'The model said']}
      columns={axis.map(nameOf)}
      rows={axis.map((row) => ({
        name: nameOf(row),
        cells: axis.map((column) => cellOf(row, column)),
      }))}
      {onopen}
    />
  {/key}
  {#if labels.length > 2 && mixUps.length > 0}
    <table aria-label="Commonest mix-ups">
      <thead><tr><th>Labelled</th><th>The model said</th><th>Notes</th></tr></thead>
      <tbody translate="no">
        {#each mixUps as { truth, given, notes }, index (index)}
          {const cell = $derived(cellOf([truth], [given]))}
          <tr>
            <td>{labels[truth]}</td>
            <td>{labels[given]}</td>
            <td>
              {#if onopen}
                <button
                  aria-label="Read {count(notes, 'note')}: {cell.title}"
                  onclick={() => onopen(cell)}
                >
                  Read {whole(notes)}
                </button>
              {:else}
                {whole(notes)}
              {/if}
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
</div>

<style>
  .panes {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    gap: 1.5rem 2.5rem;
  }

  table {
    flex: 1 1 20rem;
    width: auto;
    max-width: 32rem;
    margin-left: auto;
    overflow-wrap: anywhere;
  }

  select {
    width: 15rem;
  }

  button {
    padding: 0.05rem 0.6rem;
    white-space: nowrap;
  }
</style>
