<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import type { Mode } from '../../labelling/queue.ts';
  import { keepInAddress } from '../desk/address.svelte.ts';
  import DeskLayout from '../desk/desk-layout.svelte';
  import { LINKING } from '../desk/key-guide.ts';
  import UndoButtons from '../desk/undo-buttons.svelte';
  import { isBusy } from '../job.svelte.ts';
  import { linkIntent } from '../relations/editor/intents.ts';
  import { linker } from '../relations/editor/linker.svelte.ts';
  import SpanCard from '../relations/editor/span-card.svelte';
  import { link } from '../route.svelte.ts';
  import { project } from '../start/project.svelte.ts';
  import EmptyState from '../ui/empty-state.svelte';
  import Notice from '../ui/notice.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import FindPanel from './find-panel.svelte';
  import { intentOf, keysOf } from './intents.ts';
  import { labeller } from './labeller.ts';
  import NameList from './name-list.svelte';
  import NotePane from './note-pane.svelte';
  import { suggestions } from './suggestions.svelte.ts';

  const MODES: Record<Mode, string> = { classes: 'Whole note', spans: 'Text spans' };

  const view = $derived(labeller.view);
  let pane = $state<NotePane>();
  let names = $state<NameList>();
  let find = $state<FindPanel>();

  onMount(() => {
    suggestions.error = undefined;
    return () => suggestions.sleep();
  });

  keepInAddress(labeller);

  const isAstray = $derived(linker.isOn && view?.mode === 'classes');
  $effect(() => {
    if (isAstray) untrack(() => void labeller.do({ type: 'mode', mode: 'spans' }));
  });

  $effect(() => {
    void isBusy();
    const wanted = !linker.isOn && view?.mode === 'classes' && view.tally.notes > 0;
    untrack(() => (wanted ? suggestions.wake() : suggestions.sleep()));
  });

  const focusNote = (): void => pane?.focus();

  function onkey(event: KeyboardEvent): void {
    if (!pane) return;
    const usual = intentOf(event, pane.scroll);
    const intent = linker.isOn ? linkIntent(event, usual) : usual;
    if (intent) {
      event.preventDefault();
      void labeller.do(intent);
    } else if (event.ctrlKey || event.metaKey) {
      return;
    } else if (event.key === '/' || event.key === '+') {
      event.preventDefault();
      (event.key === '/' ? find?.focus : names?.focusNew)?.();
    } else if (/^\p{L}$/u.test(event.key)) {
      // The letter follows the focus into the box.
      names?.focusFinder();
    }
  }
</script>

<ScreenTitle title="Label" lead="Every answer is saved as you give it.">
  {#if view && project.summary}
    {#if !linker.isOn}<div class="segments" role="group" aria-label="What to label">
        {#each ['classes', 'spans'] as const as mode (mode)}
          <button
            aria-pressed={view.mode === mode}
            onclick={() => labeller.do({ type: 'mode', mode })}
          >
            {MODES[mode]}
          </button>
        {/each}
      </div>{/if}
    <UndoButtons desk={labeller} />
  {/if}
</ScreenTitle>

{#if !project.summary}
  <EmptyState title="No notes yet" text="Add some notes, and label them here.">
    <a class="button primary" href={link('Data')}>Add notes</a>
  </EmptyState>
{:else if view && !isAstray}
  <DeskLayout desk={labeller} {onkey} {focusNote} keys={linker.isOn ? LINKING : keysOf(view)}>
    <FindPanel bind:this={find} {view} ondone={focusNote} />
    <NotePane bind:this={pane} {view} />
    <div class="side">
      <NameList bind:this={names} {view} ondone={focusNote} />
      {#if linker.isOn}<SpanCard {view} ondone={focusNote} />{/if}
    </div>
  </DeskLayout>
{:else if labeller.error}
  <Notice kind="error">{labeller.error}</Notice>
{/if}

<style>
  .side {
    display: flex;
    flex-direction: column;
    gap: 0.6rem;
    min-height: 0;

    & > :global(:first-child) {
      flex: 1;
      min-height: 0;
    }
  }
</style>
