<script lang="ts">
  import type { Snippet } from 'svelte';
  import { count } from '../../count.ts';
  import type { DataSummary } from '../../store/records.ts';
  import { descriptionOf } from '../../tasks/descriptions.ts';
  import { whole } from '../format.ts';
  import { link } from '../route.svelte.ts';
  import LabelBars from '../ui/label-bars.svelte';
  import DataFacts from './data-facts.svelte';
  import DownloadNotes from './download-notes.svelte';
  import NoteBrowser from './note-browser.svelte';

  /** The children go under the list of columns. */
  const { summary, children }: { summary: DataSummary; children: Snippet } = $props();
  const { labels, commonestLabels, unlabelled } = $derived(summary);
  const rows = $derived(
    commonestLabels.map(({ label, count }) => ({
      label,
      share: count / commonestLabels[0].count,
      figure: whole(count),
    })),
  );
</script>

<div class="overview">
  <div class="stack">
    <NoteBrowser {summary} />
    <DownloadNotes />
  </div>

  <div class="stack">
    {#if descriptionOf(summary.task).labelColumn && !summary.referrals}
      <section class="card">
        <h2 class="headline">{labels === 0 ? 'No labels' : count(labels, 'label')}</h2>
        {#if labels > 0}<LabelBars measure="Notes" {rows} />{/if}
        {#if labels > rows.length}
          <p class="muted">And {count(labels - rows.length, 'rarer label')}.</p>
        {/if}
        {#if labels < 2}
          <p>
            Training needs at least two labels. <a href={link('Label')}>Label some notes</a> to begin.
          </p>
        {:else if unlabelled > 0}
          <p>
            Training leaves out {count(unlabelled, 'note')} with no label.
            <a href={link('Label')}>Label {unlabelled === 1 ? 'it' : 'them'}</a>
          </p>
        {/if}
      </section>
    {/if}
    <DataFacts {summary}>{@render children()}</DataFacts>
  </div>
</div>

<style>
  .overview {
    --bar-width: 26%;
    display: grid;
    grid-template-columns: minmax(0, 1fr) 21rem;
    gap: 1rem;

    @media (width < 68rem) {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
