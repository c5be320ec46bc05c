<!-- @component The progress or the failure of a job, inside a card of something else. -->
<script lang="ts">
  import type { Job } from '../job.svelte.ts';
  import Failure from './failure.svelte';
  import JobProgress from './job-progress.svelte';

  const { job }: { job: Job } = $props();
</script>

{#if job.running}
  <JobProgress {job} />
{:else if job.error}
  <Failure error={job.error} />
{/if}
