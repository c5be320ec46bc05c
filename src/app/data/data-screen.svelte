<script lang="ts">
  import { describeError, isBusy } from '../job.svelte.ts';
  import { link } from '../route.svelte.ts';
  import DeleteEverything from '../ui/delete-everything.svelte';
  import JobProgress from '../ui/job-progress.svelte';
  import Notice from '../ui/notice.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import ColumnChooser from './column-chooser.svelte';
  import DataOverview from './data-overview.svelte';
  import DropZone from './drop-zone.svelte';
  import { notes } from './notes.svelte.ts';

  const { job } = notes;
</script>

<ScreenTitle title="Your notes" lead="A model learns to sort notes from examples that have labels.">
  {#if notes.summary && !notes.choosing}
    <a class="button primary" href={link('Train')}>Continue to Train</a>
  {/if}
</ScreenTitle>

{#snippet changeColumns()}
  {#if notes.picked && !notes.choosing}
    <button disabled={isBusy()} onclick={() => (notes.choosing = true)}>Change columns</button>
  {/if}
{/snippet}

{#if job.running}
  <div class="card"><JobProgress {job} /></div>
{:else if job.error}
  <Notice kind="error" actions={changeColumns}>{describeError(job.error)}</Notice>
{/if}

{#if notes.choosing && notes.picked}
  <ColumnChooser name={notes.picked.file.name} table={notes.picked.table} />
{:else}
  <DropZone compact={notes.summary !== undefined} />
  {#if notes.summary}
    <DataOverview summary={notes.summary} />
    <div class="row">
      {#if !job.error}{@render changeColumns()}{/if}
      <DeleteEverything />
    </div>
  {/if}
{/if}
