<!-- @component A table of counts that open their notes. It is one stop for Tab; arrows move within it. -->
<script lang="ts" module>
  import type { Cell } from './cell.ts';

  export interface Count extends Cell {
    readonly notes: number;
    readonly kind: 'right' | 'wrong' | 'mixed';
  }
</script>

<script lang="ts">
  import { count } from '../../../count.ts';
  import { whole } from '../../format.ts';
  import ScrollRegion from '../../ui/scroll-region.svelte';

  interface Props {
    label: string;
    noun?: string;
    /** What the rows are, and what the columns are. */
    axes: readonly [string, string];
    columns: readonly string[];
    rows: readonly { name: string; cells: readonly Count[] }[];
    onopen?: (cell: Cell) => void;
  }

  const MOST_UPRIGHT = 6;
  const MOST_ROOMY = 3;

  const { label, noun = 'note', axes, columns, rows, onopen }: Props = $props();
  let table: HTMLTableElement;
  let place = $state({ row: 0, column: 0 });
  const worst = $derived(
    Math.max(
      1,
      ...rows.flatMap(({ cells }) =>
        cells.map(({ kind, notes }) => (kind === 'wrong' ? notes : 0)),
      ),
    ),
  );

  function move(event: KeyboardEvent): void {
    const { row, column } = place;
    const to = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      Home: [row, 0],
      End: [row, columns.length - 1],
    }[event.key];
    if (!to) return;
    event.preventDefault();
    table.tBodies[0].rows[to[0]]?.querySelectorAll('button')[to[1]]?.focus();
  }
</script>

{#snippet grid()}
  <table
    bind:this={table}
    role={onopen && 'grid'}
    aria-label={label}
    class={{ dense: columns.length > MOST_UPRIGHT, roomy: rows.length <= MOST_ROOMY }}
  >
    <thead>
      <tr><td></td><th colspan={columns.length} class="axis">{axes[1]}</th></tr>
      <tr>
        <th class="axis corner">{axes[0]}</th>
        {#each columns as name, index (index)}
          <th scope="col" translate="no" title={name}><span>{name}</span></th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each rows as { name, cells }, row (row)}
        <tr>
          <th scope="row" translate="no" title={name}><span>{name}</span></th>
          {#each cells as cell, column (column)}
            <td
              class={[cell.kind, { none: cell.notes === 0 }]}
              style:--heat="{Math.round((cell.notes / worst) * 35)}%"
            >
              {#if onopen}
                <button
                  tabindex={row === place.row && column === place.column ? 0 : -1}
                  aria-label="{cell.title}: {count(cell.notes, noun)}"
                  aria-disabled={cell.notes === 0}
                  title={cell.title}
                  onfocus={() => (place = { row, column })}
                  onkeydown={move}
                  onclick={() => cell.notes > 0 && onopen(cell)}
                >
                  {whole(cell.notes)}
                </button>
              {:else}
                {whole(cell.notes)}
              {/if}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
{/snippet}

{#if onopen}
  <div>{@render grid()}</div>
{:else}
  <ScrollRegion {label}>{@render grid()}</ScrollRegion>
{/if}

<style>
  div {
    overflow-x: auto;
  }

  table {
    --cell: 7.5rem;
    --row: 2.6rem;
    width: auto;
    border-collapse: separate;
    border-spacing: 3px;
  }

  .roomy {
    --cell: 12rem;
    --row: 4rem;
  }

  .dense {
    --cell: 2.6rem;
    --row: 1.7rem;
    border-spacing: 2px;
    font-size: 0.9rem;
  }

  th {
    padding: 0 0.3rem 0.15rem;
    vertical-align: bottom;
    text-align: center;
  }

  span {
    display: block;
    overflow: hidden;
    text-overflow: ellipsis;
  }

  thead span {
    max-width: 12rem;
    margin-inline: auto;
    color: var(--text);
    line-height: 1.25;
  }

  .dense thead span {
    max-height: 8rem;
    writing-mode: vertical-rl;
    rotate: 180deg;
    white-space: nowrap;
  }

  .axis {
    font-weight: 400;
  }

  tbody th,
  .corner {
    padding: 0 0.6rem 0 0;
    text-align: right;
  }

  tbody th {
    vertical-align: middle;
  }

  tbody span {
    max-width: 15rem;
    margin-left: auto;
    line-height: 1.25;
  }

  .dense tbody span {
    white-space: nowrap;
  }

  tbody td {
    width: var(--cell);
    min-width: 2rem;
    height: var(--row);
    padding: 0;
    border-radius: 5px;
    background: color-mix(in srgb, var(--warning) var(--heat), var(--warning-wash));
    font-weight: 600;
    text-align: center;
    vertical-align: middle;
  }

  tbody .mixed {
    background: var(--line);
  }

  tbody .none {
    background: var(--page);
    color: var(--muted);
    font-weight: 400;
  }

  tbody .right {
    background: var(--accent-wash);
    box-shadow: inset 0 0 0 1px var(--accent);
  }

  td button {
    display: block;
    width: 100%;
    height: var(--row);
    padding: 0;
    border: 0;
    border-radius: inherit;
    background: none;
    font-weight: inherit;
  }

  td button:focus-visible {
    outline: 2px solid var(--text);
    outline-offset: -1px;
  }

  td button[aria-disabled='true'] {
    opacity: 1;
    cursor: default;
  }
</style>
