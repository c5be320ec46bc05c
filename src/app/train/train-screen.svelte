<script lang="ts">
  import { link } from '../route.svelte.ts';
  import { project } from '../start/project.svelte.ts';
  import EmptyState from '../ui/empty-state.svelte';
  import JobProgress from '../ui/job-progress.svelte';
  import LossCurve from '../ui/loss-curve.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import Advanced from './advanced.svelte';
  import StartCard from './start-card.svelte';
  import { training } from './training.ts';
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
    <a class="button primary" href={link('Data')}>Add labelled notes</a>
  </EmptyState>
{:else if training.running}
  <section class="card" aria-label="Training" tabindex="-1" {@attach (card) => card.focus()}>
    <JobProgress job={training} />
    <LossCurve losses={training.losses} steps={training.losses.at(-1)?.steps ?? 1} height={300} />
  </section>
  <p class="muted">
    Keep this tab open. If you stop once learning has begun, the model so far is scored and kept.
  </p>
{:else}
  <StartCard summary={project.summary} />
  <Advanced />
{/if}
