<script lang="ts">
  import { untrack } from 'svelte';
  import { count } from '../../count.ts';
  import type { Feature } from '../../tasks/features/pack.ts';
  import { isBusy } from '../job.svelte.ts';
  import Failure from '../ui/failure.svelte';
  import JobStatus from '../ui/job-status.svelte';
  import Notice from '../ui/notice.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import CellPane from './cell-pane.svelte';
  import DownloadDialog from './download-dialog.svelte';
  import FeatureDialog from './feature-dialog.svelte';
  import PackChooser from './pack-chooser.svelte';
  import ResultGrid from './result-grid.svelte';
  import { reading, Review } from './review.svelte.ts';
  import ThresholdSliders from './threshold-sliders.svelte';

  const review = new Review();
  const { overview } = $derived(review);
  let choosing = $state(false);
  let downloading = $state(false);
  let editing = $state.raw<{ feature?: Feature }>();

  $effect(() => {
    if (!reading.running) untrack(() => void review.restart());
  });
</script>

<div class="review stack">
  <ScreenTitle title="Features" lead="One row for each report, with the most doubtful first.">
    {#if overview && !choosing}
      <button disabled={isBusy()} onclick={() => (choosing = true)}>Change pack</button>
      <button disabled={isBusy()} onclick={() => (editing = {})}>Add a feature</button>
      {#if overview.checked > 0}
        <button disabled={isBusy()} onclick={() => review.work(true)}>
          Learn from my corrections
        </button>
      {/if}
      <button
        class="primary"
        disabled={isBusy() || overview.read === 0}
        onclick={() => (downloading = true)}
      >
        Download
      </button>
    {/if}
  </ScreenTitle>

  <Failure error={review.failure} />
  <JobStatus job={reading} retry={() => review.work()} />

  {#if overview === null || choosing}
    <PackChooser
      oncancel={overview ? () => (choosing = false) : undefined}
      onpick={(pack) => {
        choosing = false;
        void review.usePack(pack);
      }}
    />
  {:else if overview && !reading.running}
    {#if overview.read < overview.reports}
      <Notice>
        {count(overview.reports - overview.read, 'report')} still to read.
        {#snippet actions()}
          <button disabled={isBusy()} onclick={() => review.work()}>Read them</button>
        {/snippet}
      </Notice>
    {/if}
    {#if overview.read > 0}
      <div class="panes">
        <ResultGrid {review} {overview}>
          <ThresholdSliders
            thresholds={overview.thresholds}
            onchange={(own) => review.setThresholds(own)}
          />
        </ResultGrid>
        <CellPane {review} onedit={(feature) => (editing = { feature })} />
      </div>
    {/if}
  {/if}
</div>

{#if overview && editing}
  <FeatureDialog
    pack={overview.pack}
    feature={editing.feature}
    onclose={() => (editing = undefined)}
    onsave={(pack) => {
      editing = undefined;
      void review.usePack(pack);
    }}
  />
{/if}
{#if overview && downloading}
  <DownloadDialog {overview} run={review.run} onclose={() => (downloading = false)} />
{/if}

<style>
  .review {
    gap: 0.6rem;
    margin-top: -0.6rem;
  }

  /* It fills the window under the header, so that only its panes scroll. */
  @media (width >= 62rem) {
    .review:has(.panes) {
      height: max(calc(100vh - 5.1rem), 36rem);
    }
  }

  .panes {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) 27rem;
    gap: 0.75rem;
    min-height: 0;

    @media (width < 62rem) {
      grid-template: 30rem 36rem / minmax(0, 1fr);
    }
  }
</style>
