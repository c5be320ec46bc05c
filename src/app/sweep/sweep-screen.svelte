<script lang="ts">
  import { describeFailures } from '../../sweep/table.ts';
  import { link } from '../route.svelte.ts';
  import Failure from '../ui/failure.svelte';
  import JobStatus from '../ui/job-status.svelte';
  import Notice from '../ui/notice.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import { sweepJob } from './job.ts';
  import PlotsCard from './plots-card.svelte';
  import SetupCard from './setup-card.svelte';
  import StandingsCard from './standings-card.svelte';
  import StateCard from './state-card.svelte';
  import { sweeping } from './sweeping.svelte.ts';

  const restored = sweeping.restore();
  const { record, errand } = $derived(sweeping);
</script>

<ScreenTitle
  title="Compare settings"
  lead="A sweep trains once for each setting, and compares them on notes set aside from training."
>
  <a class="button" href={link('Train')}>Back to Train</a>
</ScreenTitle>

{#await restored then}
  <Failure error={sweepJob.error} />
  {#if !record || sweeping.planning}
    <SetupCard />
  {:else}
    <StateCard {record} />
    {#each describeFailures(record.sweep) as failure (failure)}
      <Notice kind="warning">{failure}</Notice>
    {/each}
    {#if errand.running || errand.error}
      <div tabindex="-1" {@attach (status) => status.focus()}><JobStatus job={errand} /></div>
    {/if}
    {#if record.sweep.trials.some(({ result }) => result)}
      <PlotsCard sweep={record.sweep} />
      <StandingsCard sweep={record.sweep} />
    {/if}
  {/if}
{:catch error}
  <Failure {error} />
{/await}
