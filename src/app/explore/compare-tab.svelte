<script lang="ts">
  import { describeSample, sectionsOf, shortNames } from '../../analysis/sections.ts';
  import { call } from '../connection.ts';
  import FormFields from '../form/form-fields.svelte';
  import TickList from '../form/tick-list.svelte';
  import { isBusy } from '../job.svelte.ts';
  import { link } from '../route.svelte.ts';
  import { options } from '../train/options.svelte.ts';
  import JobStatus from '../ui/job-status.svelte';
  import Loaded from '../ui/loaded.svelte';
  import Notice from '../ui/notice.svelte';
  import TextSections from '../ui/text-sections.svelte';
  import { comparer } from './comparer.svelte.ts';

  const { job, form, ticked, comparison } = $derived(comparer);
  const offered = call(({ models }) => models.stored()).then((stored) => {
    const names = [
      ...new Set([options.resolved.model, ...ticked, ...stored.map(({ name }) => name)]),
    ];
    return shortNames(names).map((title, i) => ({ name: names[i], title }));
  });
  const compare = (): Promise<boolean> => comparer.compare();
</script>

<section class="card" aria-label="What to compare">
  <Loaded promise={offered}>
    {#snippet children(choices)}
      <TickList
        title="Base models"
        {choices}
        {ticked}
        onchange={(now) => (comparer.ticked = now)}
      />
    {/snippet}
  </Loaded>
  <p class="hint">
    A model that scores higher from few labels is usually the better one to train. Test notes are
    left out. <a href={link('Models')}>Models</a> adds others to this list.
  </p>
  <details>
    <summary>Advanced</summary>
    <FormFields {form} />
  </details>
  <div class="row">
    <button
      class="primary"
      disabled={isBusy() || ticked.length === 0 || !form.valid}
      onclick={compare}
    >
      Compare
    </button>
  </div>
</section>

<JobStatus {job} retry={compare} />
{#if comparison && !job.running}
  <p role="status">{describeSample(comparison)}</p>
  {#each comparison.warnings as warning (warning)}<Notice>{warning}</Notice>{/each}
  <TextSections sections={sectionsOf(comparison)} />
{/if}

<style>
  details[open] summary {
    margin-bottom: 0.75rem;
  }
</style>
