<script lang="ts">
  import { isBusy } from '../job.svelte.ts';
  import FileButton from '../ui/file-button.svelte';
  import { notes } from './notes.svelte.ts';

  const { compact }: { compact: boolean } = $props();
  let over = $state(false);

  function drop(event: DragEvent): void {
    over = false;
    const file = event.dataTransfer?.files[0];
    if (file && !isBusy()) void notes.pick(file);
  }
</script>

<svelte:document
  ondragover={() => (over = true)}
  ondragleave={() => (over = false)}
  ondrop={drop}
/>

<section class={['card', { compact, over }]} aria-label="Add notes">
  {#if compact}
    <p class="muted">Drop another file here to replace these notes. Trained models are kept.</p>
  {:else}
    <svg viewBox="0 0 40 48" width="44" aria-hidden="true">
      <path d="M4 2h22l10 10v34H4zM26 2v10h10M11 22h18M11 29h18M11 36h11" />
    </svg>
    <h2 class="headline">Drop a file of labelled notes here</h2>
    <p class="muted">
      A CSV, TSV or JSON Lines file with a row for each note: one column for its text and one for
      its label. It is read and kept in this browser, and never uploaded.
    </p>
  {/if}
  <div class="row">
    <FileButton primary={!compact} onpick={([file]) => notes.pick(file)}>Choose a file</FileButton>
    <button disabled={isBusy()} onclick={() => notes.openDemo()}>Open the demo</button>
  </div>
  {#if !compact}
    <p class="hint">The demo is a small set of fictional referrals to five hospital teams.</p>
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
