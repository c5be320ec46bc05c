<script lang="ts">
  import { link, route } from '../route.svelte.ts';
  import { project } from '../start/project.svelte.ts';
  import EmptyState from '../ui/empty-state.svelte';
  import Notice from '../ui/notice.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import Advanced from './advanced.svelte';
  import CommandCard from './command-card.svelte';
  import RunningCard from './running-card.svelte';
  import StartCard from './start-card.svelte';
  import { training } from './training.svelte.ts';
  import UnfinishedNotice from './unfinished-notice.svelte';
  import ZeroShotCard from './zero-shot-card.svelte';

  const isReady = $derived((project.summary?.training.labels ?? 0) >= 2 && !training.running);
  const showsSweep = $derived(isReady && route.rest === 'sweep');
</script>

{#if !showsSweep}
  <ScreenTitle title="Train a model" lead="It all happens in this tab, on this computer.">
    {#if isReady}<a class="button" href={link('Train', 'sweep')}>Compare settings</a>{/if}
  </ScreenTitle>
{/if}

{#if !project.summary}
  <EmptyState title="No notes yet" text="Training needs some labelled notes to learn from.">
    <a class="button primary" href={link('Data')}>Add notes</a>
  </EmptyState>
{:else if project.summary.training.labels < 2 && project.summary.training.noun === 'referral'}
  <EmptyState
    title="Too few teams"
    text="Training needs referrals that at least two teams accepted."
  >
    <a class="button primary" href={link('Data')}>Check the referrals</a>
  </EmptyState>
{:else if training.running}
  <RunningCard />
{:else if project.summary.training.labels < 2}
  <EmptyState
    title="Too few labels"
    text="Training needs notes with at least two different labels, and {project.summary
      .name} has {project.summary.labels === 0 ? 'none' : 'only one'}."
  >
    <a class="button primary" href={link('Label')}>Label some notes</a>
  </EmptyState>
  {#if project.summary.task === 'classify'}<ZeroShotCard />{/if}
{:else if showsSweep}
  {#await import('../sweep/sweep-screen.svelte') then loaded}
    <loaded.default />
  {:catch}
    <Notice kind="error">
      This screen could not be fetched; check the connection, then reload.
    </Notice>
  {/await}
{:else}
  <UnfinishedNotice />
  <StartCard summary={project.summary} />
  <Advanced />
  <!-- The downloaded notes would not hold the referrals. -->
  {#if !project.summary.referrals}<CommandCard />{/if}
{/if}
