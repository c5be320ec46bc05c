<script lang="ts">
  import type { ClassScores } from '../../train/metrics.ts';
  import ScrollRegion from '../ui/scroll-region.svelte';

  /** Past this the grid is unreadable, and its cells are enough to freeze the page. */
  const MOST_LABELS = 60;

  const { confusion }: { confusion: ClassScores['confusion'] } = $props();
  const { labels, counts } = $derived(confusion);
</script>

<section class="card">
  <h2>What was mistaken for what</h2>
  {#if labels.length > MOST_LABELS}
    <p class="muted">A confusion matrix is drawn for up to {MOST_LABELS} labels.</p>
  {:else}
    <p class="hint">
      Rows are the true labels and columns are the model’s answers. Outlined cells are right.
    </p>
    <ScrollRegion label="Confusion matrix">
      <table class={{ dense: labels.length > 6 }}>
        <thead>
          <tr>
            <td></td>
            {#each labels as label (label)}<th scope="col"><span>{label}</span></th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each counts as row, truth (truth)}
            <tr>
              <th scope="row">{labels[truth]}</th>
              {#each row as notes, answer (answer)}
                <td class={{ right: truth === answer, none: notes === 0 }}>{notes}</td>
              {/each}
            </tr>
          {/each}
        </tbody>
      </table>
    </ScrollRegion>
  {/if}
</section>

<style>
  table {
    width: auto;
    border-collapse: separate;
    border-spacing: 3px;
  }

  thead th,
  tbody td,
  tbody td:last-child {
    width: 9rem;
    padding: 0.45rem 0.5rem;
    text-align: center;
  }

  thead th {
    vertical-align: bottom;
  }

  tbody td {
    border-radius: 6px;
    background: var(--warning-wash);
    font-weight: 600;
  }

  tbody th,
  tbody td {
    vertical-align: middle;
  }

  .dense :is(thead th, tbody td, tbody td:last-child) {
    width: 4rem;
  }

  .dense span {
    max-height: 9.5rem;
    writing-mode: vertical-rl;
    rotate: 180deg;
    text-align: left;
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
</style>
