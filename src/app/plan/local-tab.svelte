<script lang="ts">
  import { describeCorpus, describeLocal, localSections } from '../../plan/sections.ts';
  import { isBusy } from '../job.svelte.ts';
  import { link } from '../route.svelte.ts';
  import { project } from '../start/project.svelte.ts';
  import EmptyState from '../ui/empty-state.svelte';
  import JobStatus from '../ui/job-status.svelte';
  import TextSections from '../ui/text-sections.svelte';
  import { planner } from './planner.svelte.ts';

  const { job, measured } = $derived(planner);
  const measure = (): Promise<boolean> => planner.measure();
</script>

<JobStatus {job} retry={measure} />
{#if measured}
  {const { corpus, computer } = $derived(measured)}
  <section class="card" aria-label="What was measured">
    <div class="row spread">
      <h2>{describeLocal(computer)}</h2>
      <button disabled={isBusy()} onclick={measure}>Work it out again</button>
    </div>
    {#if corpus}<p>{describeCorpus(corpus, 'that model')}</p>{/if}
    <p class="hint">
      It follows the base model and the settings on <a href={link('Train')}>Train</a>. The browser
      needs memory of its own besides, and other programs slow a computer down.
    </p>
  </section>
  <TextSections sections={localSections(computer)} />
{:else if !job.running}
  <EmptyState
    title="What can this computer train?"
    text="A few seconds’ test gives each method’s time and memory, for {project.summary
      ? 'your notes'
      : 'an example set of notes'}."
  >
    <button class="primary" disabled={isBusy()} onclick={measure}>Work it out</button>
  </EmptyState>
{/if}
