<script lang="ts">
  import { count } from '../../count.ts';
  import type { SavedRun } from '../../store/records.ts';
  import { descriptionOf } from '../../tasks/descriptions.ts';
  import { callProject } from '../connection.ts';
  import { isBusy, Job } from '../job.svelte.ts';
  import { isUseOnly } from '../kit/mode.ts';
  import ConfirmButton from '../ui/confirm-button.svelte';
  import JobStatus from '../ui/job-status.svelte';
  import Notice from '../ui/notice.svelte';
  import { saveFile } from '../ui/save-file.ts';
  import { asking } from './asking.svelte.ts';

  const FORMATS = { xlsx: 'Excel', csv: 'CSV', jsonl: 'JSON Lines', brat: 'brat' };
  type Format = keyof typeof FORMATS;

  const { run, answered, isClass }: { run: SavedRun; answered: number; isClass: boolean } =
    $props();
  const formats: Format[] = $derived([
    'xlsx',
    'csv',
    'jsonl',
    ...(descriptionOf(run.summary.task).marks ? (['brat'] as const) : []),
  ]);
  const job = new Job('project');
  const blocked = $derived(isBusy() || answered === 0);
  let withText = $state(false);
  let warnings = $state.raw<readonly string[]>([]);

  function download(format: Format): void {
    if (blocked) return;
    void job.run(async (report) => {
      const { id } = asking.modelOf(run);
      const written = await callProject(async ({ answers }) =>
        format === 'brat'
          ? answers.downloadBrat(id, report)
          : { blob: await answers.download(id, format, withText, report), warnings: [] },
      );
      warnings = written.warnings;
      saveFile(written.blob, `bedside-answers.${format === 'brat' ? 'zip' : format}`);
      await asking.refresh(run);
    });
  }
</script>

<div class="row spread">
  <div class="row" role="group" aria-label="Download">
    <span>Download {count(answered, 'answer')} as</span>
    {#each formats as format (format)}
      <button aria-disabled={blocked} onclick={() => download(format)}>{FORMATS[format]}</button>
    {/each}
    {#if isClass}<label class="row">
        <input type="checkbox" bind:checked={withText} />With each note’s text
      </label>{/if}
  </div>
  <ConfirmButton
    action="Clear the list"
    warning="This forgets these notes and their answers.{isUseOnly
      ? ''
      : ' Notes saved for training stay in the project.'}"
    onconfirm={() => asking.clear(run)}
  />
</div>
<JobStatus {job} />
{#each warnings as warning (warning)}<Notice kind="warning">{warning}</Notice>{/each}
