<script lang="ts">
  import { describeError, isBusy } from '../job.svelte.ts';
  import { link } from '../route.svelte.ts';
  import { project } from '../start/project.svelte.ts';
  import DeleteEverything from '../ui/delete-everything.svelte';
  import JobProgress from '../ui/job-progress.svelte';
  import Notice from '../ui/notice.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import ColumnChooser from './column-chooser.svelte';
  import DataOverview from './data-overview.svelte';
  import DropZone from './drop-zone.svelte';
  import { notes } from './notes.svelte.ts';
  import PasteForm from './paste-form.svelte';

  const { job } = notes;
</script>

<ScreenTitle title="Your notes" lead="A model learns to sort notes from examples that have labels.">
  {#if project.summary && project.summary.labels > 1 && !notes.step}
    <a class="button primary" href={link('Train')}>Continue to Train</a>
  {/if}
</ScreenTitle>

{#snippet changeColumns()}
  {#if notes.picked && !notes.step}
    <button disabled={isBusy()} onclick={() => (notes.step = 'columns')}>Change columns</button>
  {/if}
{/snippet}

{#if job.running}
  <div class="card"><JobProgress {job} /></div>
{:else if job.error}
  <Notice kind="error" actions={changeColumns}>{describeError(job.error)}</Notice>
{/if}

{#if notes.step === 'columns' && notes.picked}
  <ColumnChooser
    name={notes.picked.source.name}
    table={notes.picked.table}
    chosen={notes.picked.chosen}
    onchoose={(options) => notes.read(options)}
    oncancel={() => (notes.step = undefined)}
  />
{:else if notes.step === 'paste'}
  <PasteForm />
{:else}
  <DropZone compact={project.summary !== undefined} />
  {#if project.summary}
    {#key project.summary}
      <DataOverview summary={project.summary}>
        {#if !job.error}{@render changeColumns()}{/if}
      </DataOverview>
    {/key}
    <div class="row"><DeleteEverything /></div>
  {/if}
{/if}
