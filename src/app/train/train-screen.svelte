<script lang="ts">
  import { link, route } from '../route.svelte.ts';
  import { project } from '../start/project.svelte.ts';
  import { trainViewsOf } from '../tasks/registry.ts';
  import EmptyState from '../ui/empty-state.svelte';
  import Lazy from '../ui/lazy.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import Advanced from './advanced.svelte';
  import CommandCard from './command-card.svelte';
  import RunningCard from './running-card.svelte';
  import StartCard from './start-card.svelte';
  import { chooseSuitedTask } from './suited-task.ts';
  import { training } from './training.svelte.ts';
  import UnfinishedNotice from './unfinished-notice.svelte';

  const { summary } = $derived(project);
  const views = $derived(summary && trainViewsOf(summary.task));
  const isReady = $derived(summary && views?.isReady(summary) && !training.running);
  const showsSweep = $derived(isReady && route.rest === 'sweep');

  $effect(() => {
    if (summary) void chooseSuitedTask(summary);
  });
</script>

{#if !showsSweep}
  <ScreenTitle title="Train a model" lead="It all happens in this tab, on this computer.">
    {#if isReady}<a class="button" href={link('Train', 'sweep')}>Compare settings</a>{/if}
  </ScreenTitle>
{/if}

{#if !summary || !views}
  <EmptyState title="No notes yet" text="Training needs some labelled notes to learn from.">
    <a class="button primary" href={link('Data')}>Add notes</a>
  </EmptyState>
{:else if training.running}
  <RunningCard />
{:else if !isReady}
  <views.NotReady {summary} />
  <views.Extra {summary} />
{:else if showsSweep}
  <Lazy load={() => import('../sweep/sweep-screen.svelte')} />
{:else}
  <UnfinishedNotice />
  <StartCard {summary}><views.Lesson {summary} /></StartCard>
  <views.Extra {summary} />
  <Advanced apart={[...views.apart, ...(summary.training.idleOptions ?? [])]} />
  <!-- The downloaded notes would not hold the referrals, or the lexicon's marks. -->
  {#if !summary.referrals && !summary.training.unchecked}<CommandCard />{/if}
{/if}
