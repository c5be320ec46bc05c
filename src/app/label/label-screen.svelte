<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import type { Mode } from '../../labelling/queue.ts';
  import { isBusy } from '../job.svelte.ts';
  import { link, redirect, route } from '../route.svelte.ts';
  import { project } from '../start/project.svelte.ts';
  import EmptyState from '../ui/empty-state.svelte';
  import Notice from '../ui/notice.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import FindPanel from './find-panel.svelte';
  import { intentOf } from './intents.ts';
  import KeyGuide from './key-guide.svelte';
  import { labeller } from './labeller.svelte.ts';
  import NameList from './name-list.svelte';
  import NotePane from './note-pane.svelte';
  import { suggestions } from './suggestions.svelte.ts';

  const MODES: Record<Mode, string> = { classes: 'Whole note', spans: 'Text spans' };
  /** Browsers limit how often the address may change. */
  const ADDRESS_MILLISECONDS = 120;

  const view = $derived(labeller.view);
  let pane = $state<NotePane>();
  let names = $state<NameList>();
  let find = $state<FindPanel>();
  /** The place that the address is known to have. Any other is a link to follow. */
  let written: string | undefined;

  onMount(() => {
    suggestions.error = undefined;
    return () => suggestions.sleep();
  });

  $effect(() => {
    const { rest } = route;
    if (rest === written) return;
    written = rest;
    untrack(() => {
      if (rest) void labeller.do({ type: 'open', position: Number(rest) });
      void labeller.look();
    });
  });

  $effect(() => {
    if (labeller.waiting > 0) return;
    const place = String(view?.note?.position ?? '');
    if (place === route.rest) return;
    const write = (): void => {
      if (/^#label\b/.test(location.hash)) redirect('Label', (written = place));
    };
    const timer = setTimeout(write, ADDRESS_MILLISECONDS);
    return () => clearTimeout(timer);
  });

  $effect(() => {
    void isBusy();
    const wanted = view?.mode === 'classes' && view.tally.notes > 0;
    untrack(() => (wanted ? suggestions.wake() : suggestions.sleep()));
  });

  function onkeydown(event: KeyboardEvent): void {
    const target = event.target as Element;
    const isNative =
      target.closest('input, select, dialog') ||
      (event.key === 'Enter' && target.closest('a, button'));
    if (isNative || event.defaultPrevented || !pane) return;
    const intent = intentOf(event, pane.scroll);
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

  /** After a click, Enter must accept the suggestion rather than press the button again. */
  function onclick({ target, detail }: MouseEvent): void {
    const isOwn = (target as Element).closest('main button:not(dialog *, [aria-haspopup])');
    if (detail > 0 && isOwn) pane?.focus();
  }
</script>

<svelte:window
  {onkeydown}
  {onclick}
  onbeforeunload={(event) => labeller.waiting > 1 && event.preventDefault()}
/>

<ScreenTitle title="Label" lead="Every answer is saved as you give it.">
  {#if view && project.summary}
    <div class="modes" role="group" aria-label="What to label">
      {#each ['classes', 'spans'] as const as mode (mode)}
        <button
          aria-pressed={view.mode === mode}
          onclick={() => labeller.do({ type: 'mode', mode })}
        >
          {MODES[mode]}
        </button>
      {/each}
    </div>
    <button aria-disabled={!view.can.undo} onclick={() => labeller.do({ type: 'undo' })}>
      Undo
    </button>
    <button aria-disabled={!view.can.redo} onclick={() => labeller.do({ type: 'redo' })}>
      Redo
    </button>
  {/if}
</ScreenTitle>

{#if !project.summary}
  <EmptyState title="No notes yet" text="Add some notes, and label them here.">
    <a class="button primary" href={link('Data')}>Add notes</a>
  </EmptyState>
{:else if view}
  <div class="desk">
    <FindPanel bind:this={find} {view} ondone={() => pane?.focus()} />
    <NotePane bind:this={pane} {view} />
    <NameList bind:this={names} {view} ondone={() => pane?.focus()} />
  </div>
  <KeyGuide {view} />
{:else if labeller.error}
  <Notice kind="error">{labeller.error}</Notice>
{/if}

<style>
  .desk {
    display: grid;
    grid-template: max(24rem, 100vh - 14.7rem) / 15.5rem minmax(0, 1fr) 18.5rem;
    gap: 1rem;

    @media (width < 62rem) {
      grid-template: auto 28rem auto / minmax(0, 1fr);
    }
  }

  .modes {
    display: flex;
    margin-right: 0.6rem;
  }

  .modes :first-child {
    border-radius: 7px 0 0 7px;
  }

  .modes :last-child {
    border-left: 0;
    border-radius: 0 7px 7px 0;
  }

  [aria-pressed='true'] {
    background: var(--accent-wash);
    box-shadow: inset 0 -3px var(--accent);
  }
</style>
