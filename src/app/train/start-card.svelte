<script lang="ts">
  import type { Snippet } from 'svelte';
  import { count } from '../../count.ts';
  import type { DataSummary } from '../../store/records.ts';
  import { methodsOf } from '../../train/methods.ts';
  import { call } from '../connection.ts';
  import { describeError, isBusy, Job } from '../job.svelte.ts';
  import { link } from '../route.svelte.ts';
  import BaseFolderButton from '../ui/base-folder-button.svelte';
  import Failure from '../ui/failure.svelte';
  import Notice from '../ui/notice.svelte';
  import type { BaseStatus } from '../worker/protocol.ts';
  import LabellingLink from './labelling-link.svelte';
  import { options } from './options.svelte.ts';
  import { templateProblem } from './template-problem.ts';
  import TimeEstimate from './time-estimate.svelte';
  import { training } from './training.svelte.ts';

  const { summary, children: lesson }: { summary: DataSummary; children: Snippet } = $props();
  const { noun, test } = $derived(summary.training);
  const folderJob = new Job();
  const model = $derived(options.resolved.model);
  const needsBase = $derived(options.method.needsBase);
  const hasBaseline = $derived('baseline' in methodsOf(options.schema));
  let status = $state.raw<BaseStatus>();
  const missing = $derived(needsBase && status?.state === 'missing' ? status : undefined);
  const error = $derived(folderJob.error ?? training.error);

  async function check(name: string): Promise<void> {
    status = undefined;
    // If this fails, so will training, and it says why.
    const found = await call((service) => service.models.status(name)).catch(() => undefined);
    if (name === options.resolved.model) status = found;
  }

  $effect(() => {
    if (needsBase) void check(model);
  });

  function useFolder(name: string): void {
    training.error = undefined;
    options.set('model', name);
    void check(name);
  }

  const invalid = $derived([
    ...options.invalid.map(({ title }) => title),
    ...(templateProblem(options.resolved) ? ['Template'] : []),
  ]);
  const blocked = $derived(isBusy() || invalid.length > 0);
</script>

{#if error && describeError(error) !== missing?.reason}
  <Failure {error} />
{/if}

<section class="card">
  <h2 class="headline">
    {@render lesson()}
  </h2>
  <p class="muted">
    {#if test > 0}
      The {count(test, noun === 'note' ? 'labelled note' : noun)} of the test set will be held back, to
      show how the model does on {noun}s that are new to it.
    {:else if noun === 'note' && summary.test.notes > 0}
      No test note has a label yet, so there will be no scores. <LabellingLink>
        Label more notes
      </LabellingLink> to get them.
    {:else}
      There are too few {noun}s to hold any back, so there will be no scores.
    {/if}
  </p>
  {#if missing}
    <Notice kind="warning">
      <strong>Training starts from a base model, which is out of reach.</strong>
      {missing.reason}<br />
      You can choose a folder that holds a copy{#if hasBaseline}, or train the baseline, which needs
        none{/if}.
      {#snippet actions()}
        {#if hasBaseline}<button
            class="primary"
            disabled={blocked}
            onclick={() => training.start({ method: 'baseline' })}
          >
            Train the baseline
          </button>{/if}
        <BaseFolderButton job={folderJob} onadded={useFolder} />
        <button onclick={() => check(model)}>Try again</button>
      {/snippet}
    </Notice>
  {:else}
    <div class="row go">
      <button class="primary start" disabled={blocked} onclick={() => training.start()}>
        Train
      </button>
      {#if needsBase && status && invalid.length === 0}<TimeEstimate />{/if}
    </div>
    <div class="row spread base">
      <p class="muted" role="status">
        {#if folderJob.running}
          Copying the folder into this browser…
        {:else if !needsBase}
          Method: <strong>{options.method.title}</strong>, which needs no base model.
        {:else}
          {#if options.chosen.method}Method: <strong>{options.method.title}</strong>.{/if}
          Starts from <strong>{model}</strong>{#if status?.state === 'stored'}, which is stored in
            this browser{:else if status}, which will be fetched once and kept{/if}.
          <a href={link('Models')}>Choose another</a>
        {/if}
      </p>
      {#if needsBase}<BaseFolderButton job={folderJob} onadded={useFolder} />{/if}
    </div>
  {/if}
  {#if invalid.length > 0}
    <Notice kind="error">
      Correct {invalid.map((title) => `“${title}”`).join(' and ')} under Advanced first.
    </Notice>
  {/if}
</section>

<style>
  .go {
    gap: 0.6rem 1.25rem;
  }

  .start {
    padding: 0.65rem 3rem;
    font-size: 1.1rem;
  }

  .base {
    margin-top: 0.4rem;
    padding-top: 0.9rem;
    border-top: 1px solid var(--line);
  }
</style>
