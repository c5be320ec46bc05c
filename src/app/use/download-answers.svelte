<script lang="ts">
  import { count } from '../../count.ts';
  import type { SavedRun } from '../../store/records.ts';
  import { callProject } from '../connection.ts';
  import { isBusy, Job } from '../job.svelte.ts';
  import ConfirmButton from '../ui/confirm-button.svelte';
  import JobStatus from '../ui/job-status.svelte';
  import { saveFile } from '../ui/save-file.ts';
  import { asking } from './asking.svelte.ts';

  const FORMATS = [
    { format: 'xlsx', title: 'Excel' },
    { format: 'csv', title: 'CSV' },
  ] as const;

  const { run, answered }: { run: SavedRun; answered: number } = $props();
  const job = new Job('project');
  const blocked = $derived(isBusy() || answered === 0);
  let withText = $state(false);

  function download(format: 'xlsx' | 'csv'): void {
    if (blocked) return;
    void job.run(async (report) => {
      const blob = await callProject(({ answers }) =>
        answers.download(run.id, format, withText, report),
      );
      saveFile(blob, `bedside-answers.${format}`);
      await asking.refresh(run);
    });
  }
</script>

<div class="row spread">
  <div class="row" role="group" aria-label="Download">
    <span>Download {count(answered, 'answer')} as</span>
    {#each FORMATS as { format, title } (format)}
      <button aria-disabled={blocked} onclick={() => download(format)}>{title}</button>
    {/each}
    <label class="row">
      <input type="checkbox" bind:checked={withText} />With each note’s text
    </label>
  </div>
  <ConfirmButton
    action="Clear the list"
    warning="This forgets these notes and their answers. Notes saved for training stay in the project."
    onconfirm={() => asking.clear(run)}
  />
</div>
<JobStatus {job} />
