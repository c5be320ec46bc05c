<script lang="ts">
  import type { SavedRun } from '../../store/records.ts';
  import { droppedSource, pickedSource } from '../data/sources.ts';
  import { isBusy } from '../job.svelte.ts';
  import { useViewsOf } from '../tasks/registry.ts';
  import FileButton from '../ui/file-button.svelte';
  import { PRIVATE_TEXT } from '../ui/private-text.ts';
  import { asking } from './asking.svelte.ts';

  const { run, compact }: { run: SavedRun; compact: boolean } = $props();
  const views = $derived(useViewsOf(run.summary.task));
  const ready = $derived(!isBusy() && asking.text.trim() !== '');

  function ask(): void {
    if (ready) void asking.ask(run, (text) => views.read?.(text, run));
  }

  function askOnShortcut({ key, ctrlKey, metaKey }: KeyboardEvent): void {
    if (key === 'Enter' && (ctrlKey || metaKey)) ask();
  }

  function drop({ dataTransfer }: DragEvent): void {
    if (dataTransfer?.files.length && !isBusy()) void asking.pick(run, droppedSource(dataTransfer));
  }

  const pick = (files: File[]): void => void asking.pick(run, pickedSource(files));
</script>

<svelte:document ondrop={drop} />

<section class={['card', { compact }]} aria-label="Notes to answer">
  <textarea
    aria-label="Note"
    rows={compact ? 1 : 10}
    placeholder="Type or paste a note, or drop files here"
    {...PRIVATE_TEXT}
    bind:value={asking.text}
    onkeydown={askOnShortcut}></textarea>
  <div class="row">
    <!-- Disabling the button while it works would drop the keyboard's focus. -->
    <button class="primary" aria-disabled={!ready} title="Ctrl + Enter" onclick={ask}>
      {views.action}
    </button>
    <FileButton multiple onpick={pick}>Choose files</FileButton>
    <FileButton folder onpick={pick}>Choose a folder</FileButton>
    {#if !compact}<span class="hint">Ctrl + Enter does the same.</span>{/if}
  </div>
</section>

<style>
  .compact {
    flex-flow: row wrap;
    align-items: flex-start;
    padding: 0.7rem;
  }

  .compact textarea {
    flex: 1 1 22rem;
    max-height: 12rem;
    padding: 0.3rem 0.7rem;
    field-sizing: content;
  }
</style>
