<script lang="ts">
  import { count } from '../../count.ts';
  import { isBusy } from '../job.svelte.ts';
  import { link } from '../route.svelte.ts';
  import { options } from '../train/options.svelte.ts';
  import EmptyState from '../ui/empty-state.svelte';
  import Failure from '../ui/failure.svelte';
  import JobStatus from '../ui/job-status.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import { computer } from './computer.svelte.ts';
  import CpuCard from './cpu-card.svelte';
  import GpuCard from './gpu-card.svelte';
  import { PAGE_CHARACTERS } from './pages.ts';

  const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  const { job, report } = $derived(computer);
  const { device = 'auto', precision } = $derived(options.device);
  const test = (): Promise<boolean> => computer.test();
</script>

<ScreenTitle title="Test this computer" lead="How fast it can train, and on what.">
  {#if report}<button disabled={isBusy()} onclick={test}>Test again</button>{/if}
</ScreenTitle>

<JobStatus {job} retry={test} />

{#if report}
  {#await computer.device then { kind }}
    <section class="card">
      <h2 class="headline">
        Bedside will use the {kind === 'cpu' ? 'processor' : 'graphics card'}
      </h2>
      <p class="muted">
        {#if device === 'auto' && precision !== 'int8'}
          It takes a graphics card only if that is both right and faster than the processor.
        {:else}
          That follows from your settings under Advanced.
        {/if}
        <a href={link('Train')}>Train</a> shows how long your notes will take.
      </p>
    </section>
  {:catch error}
    <Failure {error} />
  {/await}
  <div class="devices">
    <CpuCard cpu={report.cpu} />
    <GpuCard gpu={report.gpu} />
  </div>
  <p class="hint">
    Tested {when.format(report.tested)}. Speeds are worked out for the default base model from a
    short trial, and a page is {count(PAGE_CHARACTERS, 'character')}. Other programs, battery saving
    and heat all slow a computer down.
  </p>
{:else if !job.running}
  <EmptyState
    title="Not tested yet"
    text="The test times the processor and the graphics card. It takes a few seconds, and uses no notes."
  >
    <button class="primary" disabled={isBusy()} onclick={test}>Start the test</button>
  </EmptyState>
{/if}

<style>
  .devices {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 28rem), 1fr));
    gap: 1rem;
  }
</style>
