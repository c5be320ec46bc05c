<!-- @component The progress or the failure of a job that may need a base model. -->
<script lang="ts">
  import type { Job } from '../job.svelte.ts';
  import { isMissingBase } from '../worker/protocol.ts';
  import BaseFolderButton from './base-folder-button.svelte';
  import Failure from './failure.svelte';
  import JobProgress from './job-progress.svelte';
  import Notice from './notice.svelte';

  const { job, retry = () => {} }: { job: Job; retry?: () => void } = $props();
</script>

{#if job.running}
  <div class="card"><JobProgress {job} /></div>
{:else if isMissingBase(job.error)}
  <Notice kind="error">
    {job.error.message} If you have a copy of it, choose its folder.
    {#snippet actions()}<BaseFolderButton {job} onadded={retry} />{/snippet}
  </Notice>
{:else}
  <Failure error={job.error} />
{/if}
