<script lang="ts">
  import { count } from '../../../count.ts';
  import type { SummaryProps } from '../../tasks/views.ts';
  import { options } from '../../train/options.svelte.ts';

  const { summary }: SummaryProps = $props();
  const { labels, train, unchecked = 0 } = $derived(summary.training);
  const shots = $derived(options.resolved.shots ?? train);
  const material = $derived(
    [
      train > 0 && count(Math.min(train, shots), 'checked note'),
      unchecked > 0 && `${count(unchecked, 'note')} that the lexicon marked`,
    ].filter(Boolean),
  );
</script>

{#if options.resolved.shots === 0}
  Use the base model’s own tags, with no training
{:else}
  Learn {count(labels, 'type')} of concept from {material.join(' and ')}
{/if}
