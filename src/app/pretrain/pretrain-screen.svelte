<script lang="ts">
  import { duration } from '../format.ts';
  import { isBusy } from '../job.svelte.ts';
  import { models } from '../models/models.svelte.ts';
  import { link } from '../route.svelte.ts';
  import { project } from '../start/project.svelte.ts';
  import EmptyState from '../ui/empty-state.svelte';
  import Failure from '../ui/failure.svelte';
  import JobProgress from '../ui/job-progress.svelte';
  import JobStatus from '../ui/job-status.svelte';
  import LossCurve from '../ui/loss-curve.svelte';
  import Notice from '../ui/notice.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import { pretrainJob } from './job.ts';
  import { pretraining } from './pretraining.svelte.ts';
  import ResultCard from './result-card.svelte';
  import SetupCard from './setup-card.svelte';

  const loaded = project.summary && !pretrainJob.running ? pretraining.refresh() : undefined;
  const { overview, losses, steps } = $derived(pretraining);
  const made = $derived(
    overview?.made.filter(({ name }) => models.stored.some((each) => each.name === name)) ?? [],
  );
</script>

<ScreenTitle
  title="Adapt a model to your notes"
  lead="A base model learns how your hospital writes. It needs no labels, and the result is a new base model."
>
  <a class="button" href={link('Models')}>All models</a>
</ScreenTitle>

{#if !project.summary}
  <EmptyState title="No notes yet" text="The more notes it reads, the more it can learn.">
    <a class="button primary" href={link('Data')}>Add notes</a>
  </EmptyState>
{:else if pretrainJob.running}
  <section class="card" aria-label="Adapting" tabindex="-1" {@attach (card) => card.focus()}>
    <JobProgress job={pretrainJob} />
    <div><LossCurve {losses} {steps} height={280} /></div>
  </section>
  <p class="muted">
    Once it has begun to learn, Stop keeps what has been learned.
    {#if project.current?.stored}If this tab closes, you can resume the run here.{/if}
  </p>
{:else}
  {#await loaded then}
    <JobStatus job={pretrainJob} />
    <JobStatus job={pretraining.errand} />
    {#if overview?.unfinishedSeconds !== undefined}
      <Notice>
        <strong>A run was cut short</strong> after {duration(overview.unfinishedSeconds)}. It can go
        on from there, with the notes and the settings that it had then. Starting another discards
        it.
        {#snippet actions()}
          <button class="primary" disabled={isBusy()} onclick={() => pretraining.start('resume')}>
            Resume the run
          </button>
          <button disabled={isBusy()} onclick={() => pretraining.discard()}>Discard it</button>
        {/snippet}
      </Notice>
    {/if}
    {#each made as adapted (adapted.name)}<ResultCard {adapted} />{/each}
    {#if overview}<SetupCard {overview} isFirst={made.length === 0} />{/if}
  {:catch error}
    <Failure {error} />
  {/await}
{/if}
