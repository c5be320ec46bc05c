<script lang="ts">
  import type { SavedRun } from '../../store/records.ts';
  import { unzipModel, zipModel } from '../../tasks/archive.ts';
  import { exportFormats, exportPeft, leftBehind } from '../../tasks/exchange/export.ts';
  import { describeError } from '../job.svelte.ts';
  import Notice from '../ui/notice.svelte';
  import { saveFile } from '../ui/save-file.ts';

  const { run }: { run: SavedRun } = $props();
  let problem = $state<string>();
  let exported = $state.raw<{ run: string; caveat?: string }>();

  async function download(): Promise<void> {
    problem = undefined;
    try {
      const files = unzipModel(new Uint8Array(await run.archive.arrayBuffer()), 'This run');
      saveFile(new Blob([zipModel(await exportPeft(files))]), 'bedside-peft-adapter.zip');
      exported = {
        run: run.id,
        caveat: await leftBehind(files, 'train with “Blend with the baseline” set to never'),
      };
    } catch (error) {
      problem = describeError(error);
    }
  }
</script>

{#if exportFormats(run.summary).includes('peft')}
  <button onclick={download}>Export to PEFT</button>
  {#if problem}<Notice kind="error">{problem}</Notice>{/if}
  {#if exported?.run === run.id && exported.caveat}<Notice kind="warning">
      {exported.caveat}
    </Notice>{/if}
{/if}
