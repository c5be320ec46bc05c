<script lang="ts">
  import { describeError, type Job } from '../job.svelte.ts';
  import JobProgress from '../ui/job-progress.svelte';
  import Notice from '../ui/notice.svelte';

  const { job }: { job: Job } = $props();
</script>

{#if job.running}
  <JobProgress {job} />
{:else if job.error}
  <Notice kind="error">{describeError(job.error)}</Notice>
{/if}
