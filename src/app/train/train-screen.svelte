<script lang="ts">
  import { link } from '../route.svelte.ts';
  import { project } from '../start/project.svelte.ts';
  import EmptyState from '../ui/empty-state.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import Advanced from './advanced.svelte';
  import CommandCard from './command-card.svelte';
  import RunningCard from './running-card.svelte';
  import StartCard from './start-card.svelte';
  import { training } from './training.svelte.ts';
  import UnfinishedNotice from './unfinished-notice.svelte';
</script>

<ScreenTitle title="Train a model" lead="It all happens in this tab, on this computer." />

{#if !project.summary}
  <EmptyState title="No notes yet" text="Training needs some labelled notes to learn from.">
    <a class="button primary" href={link('Data')}>Add notes</a>
  </EmptyState>
{:else if project.summary.labels < 2}
  <EmptyState
    title="Too few labels"
    text="Training needs notes with at least two different labels, and {project.summary
      .name} has {project.summary.labels === 0 ? 'none' : 'only one'}."
  >
    <a class="button primary" href={link('Label')}>Label some notes</a>
  </EmptyState>
{:else if training.running}
  <RunningCard />
{:else}
  <UnfinishedNotice />
  <StartCard summary={project.summary} />
  <Advanced />
  <CommandCard />
{/if}
