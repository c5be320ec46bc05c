<!-- @component One note at a time, to correct and to check. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { keepInAddress } from '../../desk/address.svelte.ts';
  import DeskLayout from '../../desk/desk-layout.svelte';
  import { isBusy } from '../../job.svelte.ts';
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

  const focusNote = (): void => pane?.focus();

  function onkey(event: KeyboardEvent): void {
    const intent = intentOf(event);
    if (intent) void checker.do(intent);
    else if (event.key === '+' && !event.ctrlKey && !event.metaKey) editor?.focusNew();
    else return;
    event.preventDefault();
  }
</script>

{#if view}
  <DeskLayout desk={checker} {onkey} {focusNote} keys={KEYS}>
    <ProgressPane {view} />
    <NotePane bind:this={pane} {view} {read} />
    <section class="card pane" aria-label="Marks">
      <MarkEditor bind:this={editor} {view} ondone={focusNote} />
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
    overflow-y: auto;
  }
</style>
