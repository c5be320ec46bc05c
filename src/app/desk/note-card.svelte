<!-- @component A desk's note: its name, its text to select in, and what was last saved. -->
<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import { spanAround } from '../../labelling/spans.ts';
  import Notice from '../ui/notice.svelte';
  import type { AnyDesk } from './desk.svelte.ts';
  import { offsetsIn } from './dom-selection.ts';

  const SCROLL_PIXELS = 80;

  interface Props {
    desk: AnyDesk;
    /** Whether the pointer selects words to mark, rather than to copy. */
    selects: boolean;
    /** The marked text. */
    children: Snippet;
    /** They follow Back. */
    actions: Snippet;
  }

  const { desk, selects, children, actions }: Props = $props();
  const note = $derived(desk.view?.note);
  const position = $derived(note?.position);
  let page: HTMLElement;
  let dragging = false;

  $effect(() => {
    void position;
    if (!untrack(() => desk.selection)) page.scrollTo(0, 0);
  });

  export function focus(): void {
    page.focus({ preventScroll: true });
  }

  export function scroll(direction: number): void {
    page.scrollBy(0, direction * SCROLL_PIXELS);
  }

  /** Brings the first element that matches to the middle. */
  export function reveal(selector: string): void {
    page.scrollTo(0, 0);
    const { top = 0 } = page.querySelector(selector)?.getBoundingClientRect() ?? {};
    page.scrollBy(0, top - page.getBoundingClientRect().top - page.clientHeight / 2);
  }

  /** A drag selects what it covers; a click, the span or the word under it. */
  function takeSelection(): void {
    const native = getSelection();
    const range =
      dragging && native?.rangeCount ? offsetsIn(page, native.getRangeAt(0)) : undefined;
    dragging = false;
    if (!range) return;
    native?.removeAllRanges();
    const at = position;
    void desk.do(({ note }) => {
      if (note?.position !== at) return undefined;
      const { selector } = desk;
      const { start, end } = range;
      desk.selection =
        start < end
          ? selector.tidy(range)
          : (spanAround(note?.spans ?? [], range) ?? selector.wordAt(start));
    });
  }
</script>

<svelte:window onpointerup={takeSelection} />

<section class="card" aria-label="Note">
  {#if note}
    <header class="row spread">
      <h2 class="clipped" translate="no">{note.id}</h2>
      <p class="hint" translate="no">
        {[note.patient && `Patient ${note.patient}`, note.date?.replace('T', ' ')]
          .filter(Boolean)
          .join(' · ')}
      </p>
    </header>
  {/if}

  <!-- It scrolls, and the arrow keys do here what the pointer does. -->
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div
    class="page"
    role="region"
    aria-label="Text of the note"
    tabindex="0"
    bind:this={page}
    onpointerdown={({ button }) => (dragging = selects && button === 0)}
  >
    {@render children()}
  </div>

  {#if desk.error}<Notice kind="error">{desk.error}</Notice>{/if}

  <footer>
    <div class="row">
      <button aria-disabled={!desk.view?.can.back} onclick={() => desk.do({ type: 'back' })}>
        Back
      </button>
      {@render actions()}
    </div>
    <p class="hint saved clipped" role="status" translate="no">
      {#if desk.said && !desk.error}✓ Saved. {desk.said}{/if}
    </p>
  </footer>
</section>

<style>
  section {
    gap: 0.5rem;
    padding: 0.8rem 1.35rem 0.5rem;
  }

  header {
    flex-wrap: nowrap;
    padding-bottom: 0.5rem;
    border-bottom: 1px solid var(--line);
  }

  .page {
    flex: 1;
    min-height: 0;
    margin-inline: -0.6rem;
    padding: 0.2rem 0.6rem;
    overflow-y: auto;
    border-radius: 6px;
    outline: 0;
  }

  /* The focus rests here for hours, so its sign is a quiet one. */
  section:has(.page:focus-visible) {
    border-color: var(--accent);
  }

  footer {
    padding-top: 0.7rem;
    border-top: 1px solid var(--line);
  }

  footer .row {
    flex-wrap: nowrap;
  }

  footer :global(button) {
    white-space: nowrap;
  }

  footer :global(.answer) {
    position: relative;
    flex: 1;
    min-width: 0;
    line-height: 1.25;
    text-align: right;
  }

  .saved {
    height: 1.3rem;
    margin-top: 0.35rem;
  }
</style>
