<script lang="ts">
  import { count } from '../../count.ts';
  import type { TableFormat } from '../../data/write.ts';
  import { jsonBytes } from '../../json.ts';
  import type { SavedRun } from '../../store/records.ts';
  import { callProject } from '../connection.ts';
  import Dialog from '../ui/dialog.svelte';
  import Failure from '../ui/failure.svelte';
  import Notice from '../ui/notice.svelte';
  import { saveFile } from '../ui/save-file.ts';
  import type { Overview } from './service/features-service.ts';

  const FORMATS = [
    ['xlsx', 'Excel'],
    ['csv', 'CSV'],
    ['jsonl', 'JSON Lines'],
  ] as const;

  const { overview, run, onclose }: { overview: Overview; run?: SavedRun; onclose: () => void } =
    $props();
  let rowNumbers = $state(false);
  let failure = $state.raw<unknown>();

  function download(format: TableFormat): void {
    callProject(({ features }) => features.download(format, rowNumbers)).then(
      (blob) => saveFile(blob, `bedside-features.${format}`),
      (error: unknown) => (failure = error),
    );
  }

  function downloadPack(): void {
    saveFile(new Blob([jsonBytes(overview.pack)]), 'bedside-pack.json');
  }
</script>

<Dialog title="Download {count(overview.read, 'row')}" {onclose}>
  <p>
    Each row has the report’s id, and each feature’s value and two scores. It has no text from any
    report. A value that you checked scores 1.
  </p>
  {#if overview.read < overview.reports}
    <Notice kind="warning">
      It leaves out {count(overview.reports - overview.read, 'report')} not yet read.
    </Notice>
  {/if}
  <label class="row">
    <input type="checkbox" bind:checked={rowNumbers} /> Row numbers in place of ids
  </label>
  <p class="hint">
    Choose this if an id or a file’s name could identify a patient. Each number is the report’s row
    in your file, counted below the header.
  </p>
  <Failure error={failure} />
  <div class="row">
    {#each FORMATS as [format, title], index (format)}
      <button class={{ primary: index === 0 }} onclick={() => download(format)}>{title}</button>
    {/each}
  </div>
  <p class="hint">For another project, or the command line:</p>
  <div class="row">
    <button onclick={downloadPack}>The pack</button>
    {#if run}<button onclick={() => saveFile(run.archive, 'bedside-features.zip')}>
        The model
      </button>{/if}
    <button class="close" onclick={onclose}>Close</button>
  </div>
</Dialog>

<style>
  .close {
    margin-left: auto;
  }
</style>
