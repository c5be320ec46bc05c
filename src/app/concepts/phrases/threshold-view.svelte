<script lang="ts">
  import type { Voter } from '../../../phrases/review.ts';
  import { LEAST_OF_EACH } from '../../../phrases/threshold.ts';
  import EmptyState from '../../ui/empty-state.svelte';
  import type { Reviewer } from './reviewer.svelte.ts';
  import ThresholdCard from './threshold-card.svelte';

  const { reviewer, voters }: { reviewer: Reviewer; voters: readonly Voter[] } = $props();
  const { confirmed, rejected, points } = $derived(voters[0].curve);

  function set(model: string, threshold: number | undefined): void {
    const others = Object.entries(reviewer.settings.thresholds).filter(([name]) => name !== model);
    const own = threshold === undefined ? [] : [[model, threshold] as const];
    void reviewer.configure({ thresholds: Object.fromEntries([...others, ...own]) });
  }
</script>

{#if points.length === 0}
  <EmptyState
    title="Too few decisions to draw a curve"
    text="It needs {LEAST_OF_EACH} confirmed phrases and {LEAST_OF_EACH} rejected ones; you have {confirmed} and {rejected}. Until then, every phrase is offered the category of its nearest."
  />
{:else}
  <div class="stack">
    {#each voters as voter (voter.model)}
      <ThresholdCard
        {voter}
        named={voters.length > 1}
        onset={(threshold) => set(voter.model, threshold)}
      />
    {/each}
  </div>
{/if}
