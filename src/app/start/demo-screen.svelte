<script lang="ts">
  import { onMount } from 'svelte';
  import { Job } from '../job.svelte.ts';
  import { redirect, route } from '../route.svelte.ts';
  import JobStatus from '../ui/job-status.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import { openDemo } from './demo.ts';

  const job = new Job('project');

  async function open(): Promise<void> {
    const opened = await job.run(openDemo);
    if (route.screen !== 'Demo') redirect(route.screen);
    else if (!job.error) redirect(opened ? 'Data' : 'Start');
  }

  onMount(() => void open());
</script>

<ScreenTitle title="Opening the demo" lead="Fictional referrals to five hospital teams." />
<JobStatus {job} retry={open} />
