<script lang="ts">
  import { describeError, isBusy } from '../job.svelte.ts';
  import { kindOf } from '../kinds.ts';
  import { link } from '../route.svelte.ts';
  import KeepNothing from '../start/keep-nothing.svelte';
  import { project } from '../start/project.svelte.ts';
  import ReferralChooser from '../triage/data/referral-chooser.svelte';
  import ReferralsOverview from '../triage/data/referrals-overview.svelte';
  import JobProgress from '../ui/job-progress.svelte';
  import Notice from '../ui/notice.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import ColumnChooser from './column-chooser.svelte';
  import DataOverview from './data-overview.svelte';
  import DataWarnings from './data-warnings.svelte';
  import Destination from './destination.svelte';
  import DropZone from './drop-zone.svelte';
  import { notes } from './notes.svelte.ts';
  import PasteForm from './paste-form.svelte';
  import TaskChoice from './task-choice.svelte';

  const { job } = notes;
  const { lead, steps } = $derived(kindOf(project.summary));
</script>

<ScreenTitle title="Your notes" {lead}>
  {#if project.summary && !notes.step}
    {const { training, unlabelled } = $derived(project.summary)}
    {const [next] = $derived(steps)}
    {const trainable = $derived(training.labels > 1)}
    <!-- Label has nothing to offer once every note has a label, nor Train before there are two. -->
    {const ready = $derived(next === 'Train' || (next === 'Label' && trainable && !unlabelled))}
    {#if trainable && (ready || next === 'Label')}
      <a class={['button', { primary: ready }]} href={link('Train')}>Continue to Train</a>
    {/if}
    {#if !ready}<a class="button primary" href={link(next)}>Continue to {next}</a>{/if}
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
{:else if notes.step === 'referrals' && notes.referrals}
  <ReferralChooser {...notes.referrals} />
{:else if notes.step === 'paste'}
  <PasteForm />
{:else}
  <DropZone compact={project.summary !== undefined} />
  {#if project.summary}
    <TaskChoice summary={project.summary} />
    <DataWarnings summary={project.summary} />
    {#if project.summary.referrals}<ReferralsOverview summary={project.summary.referrals} />{/if}
    {#key project.summary}
      <DataOverview summary={project.summary}>
        {#if !job.error && notes.picked?.first}{@render changeColumns()}{/if}
      </DataOverview>
    {/key}
  {/if}
{/if}
