<script lang="ts">
  import { onMount } from 'svelte';
  import Chips from '../../ui/chips.svelte';
  import EmptyState from '../../ui/empty-state.svelte';
  import JobStatus from '../../ui/job-status.svelte';
  import ClassifiersView from './classifiers-view.svelte';
  import DecidedView from './decided-view.svelte';
  import ReviewView from './review-view.svelte';
  import { Reviewer } from './reviewer.svelte.ts';
  import ThresholdView from './threshold-view.svelte';
  import VotesView from './votes-view.svelte';

  const VIEWS = ['Review', 'Decided', 'Threshold', 'Votes', 'Classifiers'] as const;

  const reviewer = new Reviewer();
  const { job } = reviewer;
  let view = $state<(typeof VIEWS)[number]>('Review');
  const decided = $derived(reviewer.decisions.length);
  const choices = $derived(
    VIEWS.map((value) => ({ value, title: value, ...(value === 'Decided' && { count: decided }) })),
  );

  onMount(() => void reviewer.open());
</script>

<div class="stack">
  {#if reviewer.round}
    <Chips label="Phrase views" {choices} chosen={view} onpick={(value) => (view = value)} />
  {/if}
  <JobStatus {job} retry={() => reviewer.open()} />
  {#if !reviewer.round}
    {#if !job.running}
      <EmptyState
        title="Find the phrases that the lexicon lacks"
        text="One decision on a phrase marks or unmarks every mention of it."
      >
        <button class="primary" onclick={() => reviewer.open()}>Find phrases</button>
      </EmptyState>
    {/if}
  {:else}
    <div inert={job.running}>
      {#if view === 'Review'}
        <ReviewView {reviewer} round={reviewer.round} />
      {:else if view === 'Decided'}
        <DecidedView {reviewer} />
      {:else if view === 'Threshold'}
        <ThresholdView {reviewer} voters={reviewer.round.voters} />
      {:else if view === 'Votes'}
        <VotesView {reviewer} round={reviewer.round} />
      {:else}
        <ClassifiersView {reviewer} />
      {/if}
    </div>
  {/if}
</div>
