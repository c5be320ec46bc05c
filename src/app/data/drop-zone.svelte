<script lang="ts">
  import { isBusy } from '../job.svelte.ts';
  import FileButton from '../ui/file-button.svelte';
  import { notes } from './notes.svelte.ts';
  import { droppedSource, pickedSource } from './sources.ts';

  const { compact }: { compact: boolean } = $props();
  let over = $state(false);

  function drop(event: DragEvent): void {
    over = false;
    const transfer = event.dataTransfer;
    if (transfer?.files.length && !isBusy()) void notes.pick(droppedSource(transfer));
  }

  function pick(files: File[]): void {
    void notes.pick(pickedSource(files));
  }
</script>

<svelte:document
  ondragover={() => (over = true)}
  ondragleave={() => (over = false)}
  ondrop={drop}
/>

<section class={['card', { compact, over }]} aria-label="Add notes">
  {#if compact}
    <p class="muted">Drop more notes here, for this project or a new one.</p>
  {:else}
    <svg viewBox="0 0 40 48" width="44" aria-hidden="true">
      <path d="M4 2h22l10 10v34H4zM26 2v10h10M11 22h18M11 29h18M11 36h11" />
    </svg>
    <h2 class="headline">Drop a file or a folder of notes here</h2>
    <p class="muted">
      A table with a row for each note, or a folder of letters. Labels come from a column, or from
      the names of sub-folders. No labels yet? You can give them in the next step.
    </p>
  {/if}
  <div class="row">
    <FileButton multiple primary={!compact} onpick={pick}>Choose files</FileButton>
    <FileButton folder onpick={pick}>Choose a folder</FileButton>
    <button disabled={isBusy()} onclick={() => (notes.step = 'paste')}>Paste text</button>
  </div>
  {#if !compact}
    <p class="hint">
      Reads CSV, TSV, Excel, JSON, Parquet, text, Word, PDF, zip and FHIR, and annotations from
      brat, CoNLL, PubTator, SQuAD, i2b2, doccano and Label Studio. If the browser asks to “upload”
      a folder, it only lets this page read it.
    </p>
  {/if}
</section>

<style>
  section {
    align-items: center;
    gap: 1rem;
    padding-block: 4.5rem;
    border: 1.5px dashed var(--edge);
    text-align: center;
  }

  .compact {
    flex-flow: row wrap;
    justify-content: space-between;
    padding-block: 0.6rem;
    border-width: 1px;
    background: none;
    text-align: left;
  }

  .over {
    border-color: var(--accent);
    background: var(--accent-wash);
  }

  p {
    max-width: 40rem;
  }

  svg {
    fill: none;
    stroke: var(--accent);
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
