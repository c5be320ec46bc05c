<script lang="ts">
  import { count } from '../../count.ts';
  import type { SummaryProps } from '../tasks/views.ts';
  import { options } from '../train/options.svelte.ts';

  const { summary }: SummaryProps = $props();
  const { train } = $derived(summary.training);
  const shots = $derived(options.resolved.shots ?? train);
</script>

{#if shots === 0}
  Use the base model as it is, with no training
{:else}
  Learn to answer questions from {count(Math.min(train, shots), 'note')}
{/if}
