<script lang="ts">
  import { link } from '../route.svelte.ts';
  import { resultsViewsOf } from '../tasks/registry.ts';
  import EmptyState from '../ui/empty-state.svelte';
  import FileButton from '../ui/file-button.svelte';
  import JobStatus from '../ui/job-status.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import { opening, openModel } from './opening.ts';
  import RunPicker from './run-picker.svelte';
  import RunViews from './run-views.svelte';
  import { runs } from './runs.svelte.ts';
  import { nounOf } from './words.ts';
</script>

{#snippet open()}
  <FileButton accept=".zip" onpick={([file]) => openModel(file)}>Open a saved model</FileButton>
{/snippet}

<ScreenTitle
  title="Results"
  lead="How the model did on {runs.current ? nounOf(runs.current) : 'note'}s it had not seen."
>
  {#if runs.current}
    <RunPicker />
    {@render open()}
    {const { title, screen } = $derived(resultsViewsOf(runs.current.summary.task).next)}
    <a class="button primary" href={link(screen)}>{title}</a>
  {/if}
</ScreenTitle>

<JobStatus job={opening} retry={() => openModel()} />

{#if runs.current}
  <RunViews run={runs.current} />
{:else}
  <EmptyState title="No model yet" text="Train one, or open a zip that Bedside saved.">
    <a class="button primary" href={link('Train')}>Train a model</a>
    {@render open()}
  </EmptyState>
{/if}
