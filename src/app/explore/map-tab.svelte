<!-- @component The map or, until it has every note, the ways to draw it. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { count } from '../../count.ts';
  import { callProject } from '../connection.ts';
  import { whole } from '../format.ts';
  import { isBusy } from '../job.svelte.ts';
  import EmptyState from '../ui/empty-state.svelte';
  import JobStatus from '../ui/job-status.svelte';
  import Loaded from '../ui/loaded.svelte';
  import Notice from '../ui/notice.svelte';
  import { explorer } from './explorer.svelte.ts';
  import MapView from './map-view.svelte';

  const { notes }: { notes: number } = $props();
  const { job, map, read } = $derived(explorer);
  const mapped = $derived(map?.positions.length ?? 0);
  const columns = callProject(({ explore }) => explore.columns());

  $effect(() => {
    // A job that was stopped has read some notes all the same.
    void job.running;
    untrack(() => explorer.open(notes)).catch((error) => (job.error = error));
  });
</script>

{#snippet actions()}
  <button class="primary" disabled={isBusy()} onclick={() => explorer.draw(true)}>
    {map ? 'Add the rest' : 'Draw the map'}
  </button>
  {#if read > mapped && read < notes}
    <button disabled={isBusy()} onclick={() => explorer.draw(false)}>
      Map only the {count(read, 'note')} read so far
    </button>
  {/if}
{/snippet}

<JobStatus {job} retry={() => explorer.draw(true)} />
{#if map}
  {#if mapped < notes && !job.running}
    <Notice {actions}>The map has {whole(mapped)} of {count(notes, 'note')}.</Notice>
  {/if}
  <Loaded promise={columns}>
    {#snippet children(columns)}{#key map}<MapView {map} {columns} />{/key}{/snippet}
  </Loaded>
{:else if explorer.model !== undefined && !job.running}
  <EmptyState
    title="A map of your {count(notes, 'note')}"
    text="The base model reads each note once, and similar notes are drawn together. If you stop, what it has read is kept."
    children={actions}
  />
{/if}
