<script lang="ts">
  import type { SavedRun } from '../../store/records.ts';
  import { unzipModel, zipModel } from '../../tasks/archive.ts';
  import { exportFormats, exportPeft } from '../../tasks/exchange/export.ts';
  import { describeError } from '../job.svelte.ts';
  import Notice from '../ui/notice.svelte';
  import { saveFile } from '../ui/save-file.ts';

  const { run }: { run: SavedRun } = $props();
  let problem = $state<string>();

  async function download(): Promise<void> {
    problem = undefined;
    try {
      const files = unzipModel(new Uint8Array(await run.archive.arrayBuffer()), 'This run');
      saveFile(new Blob([zipModel(await exportPeft(files))]), 'bedside-peft-adapter.zip');
    } catch (error) {
      problem = describeError(error);
    }
  }
</script>

{#if exportFormats(run.summary).includes('peft')}
  <button onclick={download}>Export to PEFT</button>
  {#if problem}<Notice kind="error">{problem}</Notice>{/if}
{/if}
