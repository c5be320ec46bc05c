<script lang="ts">
  import { link } from '../../route.svelte.ts';
  import type { SummaryProps } from '../../tasks/views.ts';
  import EmptyState from '../../ui/empty-state.svelte';
  import ZeroShotCard from './zero-shot-card.svelte';

  const { summary }: SummaryProps = $props();
  const { name, labels, task, training } = $derived(summary);
</script>

{#if training.noun === 'referral'}
  <EmptyState
    title="Too few teams"
    text="Training needs referrals that at least two teams accepted."
  >
    <a class="button primary" href={link('Data')}>Check the referrals</a>
  </EmptyState>
{:else}
  <EmptyState
    title="Too few labels"
    text="Training needs notes with at least two different labels, and {name} has {labels === 0
      ? 'none'
      : 'only one'}."
  >
    <a class="button primary" href={link('Label')}>Label some notes</a>
  </EmptyState>
  {#if task === 'classify'}<ZeroShotCard />{/if}
{/if}
