<script lang="ts">
  import { resultsViewsOf } from '../tasks/registry.ts';
  import type { RunProps } from '../tasks/views.ts';
  import Notice from '../ui/notice.svelte';
  import ModelCard from './model-card.svelte';
  import NotScored from './not-scored.svelte';
  import TrainingCard from './training-card.svelte';

  const { run }: RunProps = $props();
  const { report } = $derived(run.summary);
  const { Scores } = $derived(resultsViewsOf(run.summary.task));
</script>

{#if run.demo}
  <Notice>
    These notes are fictional and model-labelled, so the scores mean nothing about real notes.
  </Notice>
{/if}
{#each report.warnings as warning, index (index)}<Notice kind="warning">{warning}</Notice>{/each}

{#if report.scores}<Scores {run} />{:else}<NotScored />{/if}

<div class="split">
  <ModelCard {run} />
  <TrainingCard {run} />
</div>
