<script lang="ts">
  import { count } from '../../../count.ts';
  import { chooseAxis, listMixUps, type Confusion } from '../../../review/mix-ups.ts';
  import { whole } from '../../format.ts';
  import type { Cell } from './cell.ts';
  import CountGrid, { type Count } from './count-grid.svelte';

  /** A larger grid cannot be read, so further labels share a row and a column. */
  const MOST_LABELS = 13;
  /** With so few, the grid shows its mix-ups at a glance. */
  const FEW_LABELS = 3;
  const MIX_UPS_LISTED = 8;

  interface Props {
    confusion: Confusion;
    noun: string;
    onopen?: (cell: Cell) => void;
  }

  const { confusion, noun, onopen }: Props = $props();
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
    {#if onopen}Choose a cell to read its {noun}s.{/if}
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
      {noun}
      axes={['Labelled', 'The model said']}
      columns={axis.map(nameOf)}
      rows={axis.map((row) => ({
        name: nameOf(row),
        cells: axis.map((column) => cellOf(row, column)),
      }))}
      {onopen}
    />
  {/key}
  {#if labels.length > FEW_LABELS && mixUps.length > 0}
    <div class="mix-ups">
      <h3 class="hint">The commonest mix-ups</h3>
      {#each mixUps as { truth, given, notes }, index (index)}
        {const cell = $derived(cellOf([truth], [given]))}
        <button disabled={!onopen} title={cell.title} onclick={() => onopen?.(cell)}>
          <strong>{whole(notes)}</strong>
          <span class="clipped" translate="no">{labels[truth]}</span>
          <span class="hint clipped">taken for <span translate="no">{labels[given]}</span></span>
        </button>
      {/each}
    </div>
  {/if}
</div>

<style>
  .panes {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    gap: 1.5rem 2.5rem;
  }

  select {
    width: 15rem;
  }

  .mix-ups {
    display: flex;
    flex: 1 1 15rem;
    flex-direction: column;
    gap: 0.35rem;
    min-width: 0;
    max-width: 24rem;
    margin-left: auto;
  }

  button {
    display: grid;
    grid-template-columns: minmax(1.5rem, auto) minmax(0, 1fr);
    align-items: center;
    column-gap: 0.6rem;
    padding: 0.3rem 0.7rem;
    border-color: var(--line);
    font-weight: 400;
    line-height: 1.3;
    text-align: left;
  }

  button:disabled {
    opacity: 1;
    cursor: default;
  }

  strong {
    grid-row: span 2;
  }
</style>
