<!-- @component A page of reports against the features. The children go under it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { count } from '../../count.ts';
  import { NO_VALUE } from '../../tasks/features/blind.ts';
  import { whole } from '../format.ts';
  import { obey } from '../ui/keys.ts';
  import { actionOf } from './keys.ts';
  import { PAGE_ROWS, type Review } from './review.svelte.ts';
  import { DOUBTFUL } from './service/cells.ts';
  import type { Overview } from './service/features-service.ts';

  const { review, overview, children }: { review: Review; overview: Overview; children: Snippet } =
    $props();
  const { page, place } = $derived(review);
  const id = $props.id();
  const chosen = $derived(`${id}-${place.index}-${place.column}`);

  $effect(() =>
    document.getElementById(chosen)?.scrollIntoView({ block: 'nearest', inline: 'nearest' }),
  );
</script>

<section class="card flush" aria-label="Results">
  <div class="row spread bar">
    <p role="status">
      <strong>{count(overview.read, 'report')}</strong>
      <span class="muted">
        · {whole(overview.doubtful)} to check · {whole(overview.checked)} checked
      </span>
    </p>
    <div class="row">
      {#if overview.read > PAGE_ROWS}
        <button
          class="chip"
          disabled={page.start === 0}
          onclick={() => review.moveTo(page.start - PAGE_ROWS)}
        >
          Previous
        </button>
        <span class="hint">{page.start + 1} to {page.start + page.rows.length}</span>
        <button
          class="chip"
          disabled={page.start + PAGE_ROWS >= overview.read}
          onclick={() => review.moveTo(page.start + PAGE_ROWS)}
        >
          Next
        </button>
      {/if}
      <button class="chip" onclick={() => review.restart()}>Sort again</button>
    </div>
  </div>
  <div class="scroller">
    <table
      role="grid"
      tabindex="0"
      translate="no"
      aria-label="Reports and features"
      aria-activedescendant={chosen}
      aria-rowcount={overview.read + 1}
      onkeydown={(event) => obey(event, actionOf(event, review))}
      {@attach (table) => table.focus({ preventScroll: true })}
    >
      <thead>
        <tr aria-rowindex={1}>
          <th scope="col">Report</th>
          {#each overview.pack.features as { name, title } (name)}<th scope="col">
              {title}
            </th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each page.rows as row, at (row.position)}
          {const index = $derived(page.start + at)}
          <tr aria-rowindex={index + 2}>
            <th scope="row">{row.id}</th>
            {#each row.cells as { value, doubt, isChecked }, column (column)}
              <!-- The grid holds the focus and takes the keys. -->
              <td
                id="{id}-{index}-{column}"
                role="gridcell"
                class={{ none: value === NO_VALUE, doubtful: doubt >= DOUBTFUL }}
                aria-selected={index === place.index && column === place.column}
                onclick={() => review.moveTo(index, column)}
              >
                {value}
                {#if isChecked}<span class="sign" role="img" aria-label="checked">✓</span>
                {:else if doubt >= DOUBTFUL}<span class="sign" role="img" aria-label="to check">
                    ?
                  </span>{/if}
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
  <div class="bar">{@render children()}</div>
</section>

<style>
  .bar {
    padding: 0.5rem 0.9rem;
  }

  .scroller {
    overflow: auto;
    scroll-padding-top: 2.4rem;
    border-block: 1px solid var(--line);
  }

  table {
    outline: none;
  }

  th,
  td,
  th:last-child,
  td:last-child {
    padding: 0.35rem 0.9rem;
    white-space: nowrap;
  }

  thead th {
    position: sticky;
    top: 0;
    background: var(--card);
    box-shadow: 0 1px var(--line);
  }

  tbody th {
    max-width: 12rem;
    overflow: hidden;
    text-overflow: ellipsis;
  }

  td {
    cursor: pointer;
  }

  .none {
    color: var(--muted);
  }

  .doubtful {
    background: var(--warning-wash);
  }

  [aria-selected='true'] {
    box-shadow: inset 0 0 0 2px var(--edge);
  }

  table:focus [aria-selected='true'] {
    box-shadow: inset 0 0 0 2px var(--accent);
  }

  .sign {
    margin-left: 0.2rem;
    color: var(--accent);
    font-weight: 700;
  }

  .doubtful .sign {
    color: var(--warning);
  }
</style>
