<!--
  @component Models that live in this tab alone. It is part of the frame, because whatever kept them
  from being stored, such as an update, may also keep a screen from being fetched.
-->
<script lang="ts">
  import { isBusy } from '../job.svelte.ts';
  import { unsavedBases } from '../pretrain/job.ts';
  import DownloadButton from '../results/download-button.svelte';
  import { runs } from '../results/runs.svelte.ts';
  import Notice from '../ui/notice.svelte';
  import { saveFile } from '../ui/save-file.ts';

  function download(name: string, zip: Blob): void {
    saveFile(zip, `${name}.zip`);
    unsavedBases.delete(name);
  }
</script>

{#each runs.all.filter(({ id }) => runs.unsaved.has(id)) as run (run.id)}
  <Notice kind="error">
    {runs.unsaved.get(run.id)} “{run.name}” lasts only until this tab closes or reloads, so download
    it now.
    {#snippet actions()}
      <DownloadButton {run} />
      <button disabled={isBusy()} onclick={() => runs.save(run)}>Try saving again</button>
    {/snippet}
  </Notice>
{/each}

{#each unsavedBases as [name, zip] (name)}
  <Notice kind="error">
    This browser could not keep “{name}”. It lasts only until this tab closes or reloads, so
    download it now.
    {#snippet actions()}
      <button onclick={() => download(name, zip)}>Download the adapted model</button>
    {/snippet}
  </Notice>
{/each}
