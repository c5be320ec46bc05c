<script lang="ts">
  import { descriptionOf } from '../../tasks/descriptions.ts';
  import type { RunProps } from '../tasks/views.ts';
  import TextBlocks from '../ui/text-blocks.svelte';

  const { run }: RunProps = $props();
  const { summary } = $derived(run);
  const { scores } = $derived(summary.report);
</script>

{#if scores}
  <section class="card" aria-label="Scores">
    <TextBlocks
      label="Scores"
      blocks={descriptionOf(summary.task).scoresText(scores, summary, 'test note')}
    />
  </section>
{/if}
