<!-- @component A built-in list as text to edit. The command line reads the same text from a file. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { describeError, isBusy } from '../../job.svelte.ts';
  import Notice from '../../ui/notice.svelte';
  import { saveFile } from '../../ui/save-file.ts';
  import { PRIVATE_TEXT } from '../../ui/private-text.ts';

  interface Props {
    title: string;
    name: string;
    /** The name that it is downloaded under. */
    file: string;
    builtIn: string;
    saved?: string;
    /** Is given nothing for the built-in text, so that a project follows its updates. */
    onsave: (text: string | undefined) => Promise<void>;
    children: Snippet;
  }

  const { title, name, file, builtIn, saved, onsave, children }: Props = $props();
  const current = $derived(saved ?? builtIn);
  let draft = $derived(current);
  let failure = $state<string>();
  let editor: HTMLTextAreaElement;

  async function save(): Promise<void> {
    failure = undefined;
    try {
      await onsave(draft === builtIn ? undefined : draft);
    } catch (error) {
      failure = describeError(error);
      const line = /^Line (\d+)/.exec(failure)?.[1];
      if (line) selectLine(Number(line));
    }
  }

  function selectLine(number: number): void {
    const lines = draft.split('\n').slice(0, number);
    const end = lines.join('\n').length;
    // Browsers scroll to a caret on focus, but not to a selection.
    editor.setSelectionRange(end, end);
    editor.focus();
    editor.setSelectionRange(end - lines[lines.length - 1].length, end);
  }
</script>

<div class="card">
  <details>
    <summary>{title}{saved === undefined ? '' : ' (edited)'}</summary>
    <div class="stack">
      <p class="hint">{@render children()}</p>
      <textarea
        aria-label={name}
        rows="14"
        {...PRIVATE_TEXT}
        bind:this={editor}
        bind:value={draft}
        oninput={() => (failure = undefined)}></textarea>
      {#if failure}<Notice kind="error">{failure}</Notice>{/if}
      <div class="row">
        <button disabled={draft === current || isBusy('project')} onclick={save}>Save</button>
        <button
          disabled={draft === current}
          onclick={() => ([draft, failure] = [current, undefined])}
        >
          Undo changes
        </button>
        <button disabled={draft === builtIn} onclick={() => (draft = builtIn)}>
          Reset to built-in
        </button>
        <button onclick={() => saveFile(new Blob([draft], { type: 'text/plain' }), file)}>
          Download
        </button>
        <span class="hint" role="status">{draft === current ? '' : 'Not saved yet'}</span>
      </div>
    </div>
  </details>
</div>

<style>
  .stack {
    margin-top: 0.6rem;
    gap: 0.6rem;
  }

  textarea {
    font-family: ui-monospace, monospace;
    font-size: 0.85rem;
    line-height: 1.45;
  }
</style>
