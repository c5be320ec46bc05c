<script lang="ts">
  import type { SavedRun } from '../../store/records.ts';
  import { unzipModel, zipModel } from '../../tasks/archive.ts';
  import { exportFormats, exportPeft, leftBehind } from '../../tasks/exchange/export.ts';
  import Failure from '../ui/failure.svelte';
  import Notice from '../ui/notice.svelte';
  import { saveFile } from '../ui/save-file.ts';

  const { run }: { run: SavedRun } = $props();
  let error = $state.raw<unknown>();
  let exported = $state.raw<{ run: string; caveat?: string }>();

  async function download(): Promise<void> {
    error = undefined;
    try {
      const files = unzipModel(new Uint8Array(await run.archive.arrayBuffer()), 'This run');
      saveFile(new Blob([zipModel(await exportPeft(files))]), 'bedside-peft-adapter.zip');
      exported = {
        run: run.id,
        caveat: await leftBehind(files, 'train with “Blend with the baseline” set to never'),
      };
    } catch (cause) {
      error = cause;
    }
  }
</script>

{#if exportFormats(run.summary).includes('peft')}
  <button onclick={download}>Export to PEFT</button>
  <Failure {error} />
  {#if exported?.run === run.id && exported.caveat}<Notice kind="warning">
      {exported.caveat}
    </Notice>{/if}
{/if}
