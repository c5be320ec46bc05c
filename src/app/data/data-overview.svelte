<script lang="ts">
  import type { DataSummary } from '../../store/records.ts';
  import { count } from '../format.ts';
  import LabelBars from '../ui/label-bars.svelte';
  import Notice from '../ui/notice.svelte';

  const LABELS_SHOWN = 20;
  const ROWS_SHOWN = 8;

  const { summary }: { summary: DataSummary } = $props();
  const { labels, words, columns } = $derived(summary);
  const rows = $derived(
    labels.slice(0, LABELS_SHOWN).map(({ label, count }) => ({
      label,
      share: count / labels[0].count,
      figure: count.toLocaleString('en'),
    })),
  );
</script>

{#each summary.warnings as warning (warning)}<Notice kind="warning">{warning}</Notice>{/each}
{#each summary.skipped as { reason, rows } (reason)}
  <Notice kind="warning">
    Skipped {count(rows.length, 'row')} ({rows.length === 1 ? 'row' : 'rows'}
    {rows.slice(0, ROWS_SHOWN).join(', ')}{rows.length > ROWS_SHOWN ? ', …' : ''}): {reason}.
  </Notice>
{/each}

<div class="split">
  <section class="card">
    <div>
      <h2 class="headline">{count(summary.documents, 'note')} in {summary.name}</h2>
      <p class="muted">
        {#if summary.demo}Fictional, model-written and model-labelled.{/if}
        A typical note has {count(words.median, 'word')}; the shortest has {words.least} and the longest
        {words.most.toLocaleString('en')}.
      </p>
    </div>
    <table aria-label="The first notes">
      <thead><tr><th>Note</th><th>Label</th></tr></thead>
      <tbody>
        {#each summary.preview as { text, label }, index (index)}
          <tr><td>{text}</td><td class="muted">{label ?? '—'}</td></tr>
        {/each}
      </tbody>
    </table>
  </section>

  <section class="card">
    <h2 class="headline">{count(labels.length, 'label')}</h2>
    <LabelBars measure="Notes" {rows} />
    {#if labels.length > LABELS_SHOWN}
      <p class="muted">And {count(labels.length - LABELS_SHOWN, 'rarer label')}.</p>
    {/if}
    {#if summary.unlabelled > 0}
      <p>Training leaves out {count(summary.unlabelled, 'note')} with no label.</p>
    {/if}
    <p class="hint">
      Text comes from the column “{columns.text}” and labels from “{columns.label}”.
      {#if columns.patient}
        Notes with the same “{columns.patient}” stay together when some are held back for scoring.
      {:else}
        With no patient column, each note counts as a different patient.
      {/if}
    </p>
  </section>
</div>

<style>
  table {
    table-layout: fixed;
  }

  th:last-child {
    width: 9rem;
  }

  .hint {
    margin-top: auto;
  }
</style>
