<script lang="ts">
  import { describeError, isBusy } from '../job.svelte.ts';
  import { link } from '../route.svelte.ts';
  import KeepNothing from '../start/keep-nothing.svelte';
  import { project } from '../start/project.svelte.ts';
  import JobProgress from '../ui/job-progress.svelte';
  import Notice from '../ui/notice.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import ColumnChooser from './column-chooser.svelte';
  import DataOverview from './data-overview.svelte';
  import Destination from './destination.svelte';
  import DropZone from './drop-zone.svelte';
  import { notes } from './notes.svelte.ts';
  import PasteForm from './paste-form.svelte';

  const { job } = notes;
</script>

<ScreenTitle title="Your notes" lead="A model learns to sort notes from examples that have labels.">
  {#if project.summary && !notes.step}
    {const { labels, unlabelled } = $derived(project.summary)}
    {const toLabel = $derived(labels < 2 || unlabelled > 0)}
    {#if labels > 1}
      <a class={['button', { primary: !toLabel }]} href={link('Train')}>Continue to Train</a>
    {/if}
    {#if toLabel}<a class="button primary" href={link('Label')}>Continue to Label</a>{/if}
  {/if}
</ScreenTitle>

{#snippet changeColumns()}
  {#if notes.canChangeColumns && !notes.step}
    <button disabled={isBusy()} onclick={() => (notes.step = 'columns')}>Change columns</button>
  {/if}
{/snippet}

{#if job.running}
  <div class="card"><JobProgress {job} /></div>
{:else if job.error}
  <Notice kind="error" actions={changeColumns}>{describeError(job.error)}</Notice>
{/if}

{#if !project.current && !job.running}<KeepNothing bind:checked={notes.keepNothing} />{/if}

{#if notes.step === 'columns' && notes.picked?.table}
  <ColumnChooser
    name={notes.picked.source.name}
    table={notes.picked.table}
    chosen={notes.picked.chosen}
    onchoose={(options) => notes.read(options)}
    oncancel={() => (notes.step = undefined)}
  />
{:else if notes.step === 'destination' && notes.picked}
  <Destination name={notes.picked.source.name} />
{:else if notes.step === 'paste'}
  <PasteForm />
{:else}
  <DropZone compact={project.summary !== undefined} />
  {#if project.summary}
    {#key project.summary}
      <DataOverview summary={project.summary}>
        {#if !job.error && notes.picked?.first}{@render changeColumns()}{/if}
      </DataOverview>
    {/key}
  {/if}
{/if}
