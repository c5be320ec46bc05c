<script lang="ts">
  import { opening, openModel } from '../results/opening.ts';
  import { runs } from '../results/runs.svelte.ts';
  import EmptyState from '../ui/empty-state.svelte';
  import FileButton from '../ui/file-button.svelte';
  import JobStatus from '../ui/job-status.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import AskingPane from '../use/asking-pane.svelte';
  import AboutModel from './about-model.svelte';

  const run = $derived(runs.current);
  let explaining = $state(false);
</script>

<ScreenTitle
  title="Use a model"
  lead="Notes given here are forgotten when the tab closes or reloads."
>
  {#if run}
    <select
      aria-label="Model"
      translate="no"
      value={run.id}
      onchange={({ currentTarget }) => runs.choose(currentTarget.value)}
    >
      {#each runs.all as { id, name } (id)}<option value={id}>{name}</option>{/each}
    </select>
    <button onclick={() => (explaining = true)}>About this model</button>
  {/if}
  <FileButton accept=".zip" primary={!run} onpick={([file]) => openModel(file)}>
    Open a saved model
  </FileButton>
</ScreenTitle>
<JobStatus job={opening} retry={() => openModel()} />

{#if run}
  <AskingPane {run} />
  {#if explaining}<AboutModel {run} onclose={() => (explaining = false)} />{/if}
{:else}
  <EmptyState title="This kit holds no trained model" text="Open a zip that Bedside saved." />
{/if}
