<!-- @component One note at a time, to correct and to check. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { isBusy } from '../../job.svelte.ts';
  import { keepInAddress } from '../../label/desk-address.svelte.ts';
  import { isNative, returnsFocus } from '../../label/desk-keys.ts';
  import DeskLayout from '../../label/desk-layout.svelte';
  import Notice from '../../ui/notice.svelte';
  import { source } from '../source.svelte.ts';
  import { checker } from './checker.ts';
  import { intentOf, KEYS } from './intents.ts';
  import MarkEditor from './mark-editor.svelte';
  import MarkList from './mark-list.svelte';
  import NotePane from './note-pane.svelte';
  import ProgressPane from './progress-pane.svelte';

  const view = $derived(checker.view);
  const run = $derived(source.run?.id);
  let pane = $state<NotePane>();
  let editor = $state<MarkEditor>();
  /** So that a stop or a failure is not followed by the same request. */
  let asked = '';

  keepInAddress(checker);

  $effect(() => {
    void source.model;
    untrack(() => void checker.look());
  });

  $effect(() => {
    const { position, unread } = view?.note ?? {};
    if (!unread || isBusy('engine') || asked === `${run} ${position}`) return;
    asked = `${run} ${position}`;
    untrack(read);
  });

  function read(): void {
    if (view?.note) void source.read(view.note.position).then(() => checker.look());
  }

  function onkeydown(event: KeyboardEvent): void {
    if (isNative(event)) return;
    const intent = intentOf(event);
    if (intent) void checker.do(intent);
    else if (event.key === '+' && !event.ctrlKey && !event.metaKey) editor?.focusNew();
    else return;
    event.preventDefault();
  }
</script>

<svelte:window
  {onkeydown}
  onclick={(event) => returnsFocus(event) && pane?.focus()}
  onbeforeunload={(event) => checker.waiting > 1 && event.preventDefault()}
/>

{#if view}
  <DeskLayout keys={KEYS}>
    <ProgressPane {view} />
    <NotePane bind:this={pane} {view} {read} />
    <section class="card" aria-label="Marks">
      <MarkEditor bind:this={editor} {view} ondone={() => pane?.focus()} />
      <MarkList {view} />
    </section>
  </DeskLayout>
{:else if checker.error}
  <Notice kind="error">{checker.error}</Notice>
{:else}
  <p class="muted" role="status">Loading the lexicon…</p>
{/if}

<style>
  section {
    gap: 0.5rem;
    padding: 0.7rem 0.9rem;
    overflow-y: auto;
  }
</style>
