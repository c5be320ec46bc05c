<script lang="ts">
  import { countCodePoints } from '../../data/annotations/offsets.ts';
  import { labelsOf } from '../../data/document.ts';
  import { patternOf } from '../../labelling/filter.ts';
  import { isDone } from '../../labelling/queue.ts';
  import { spanAround } from '../../labelling/spans.ts';
  import MarkedText from '../ui/marked-text.svelte';
  import type { Mark } from '../ui/marks.ts';
  import Notice from '../ui/notice.svelte';
  import { offsetsIn } from './dom-selection.ts';
  import EndOfNotes from './end-of-notes.svelte';
  import { remove } from './intents.ts';
  import { edit, labeller } from './labeller.svelte.ts';
  import type { View } from './protocol.ts';

  const MAX_MATCHES = 500;
  const SCROLL_PIXELS = 80;

  const { view }: { view: View } = $props();
  const { note, mode, scheme, suggestion } = $derived(view);
  const position = $derived(note?.position);
  const text = $derived(note?.text ?? '');
  const phrase = $derived(view.filter.text);
  const done = $derived(note !== undefined && isDone(note, mode));
  const own = $derived(note && labelsOf(note));
  const span = $derived(labeller.selection && spanAround(note?.spans ?? [], labeller.selection));
  let page: HTMLElement;
  let dragging = false;

  const matches = $derived.by(() => {
    const pattern = patternOf(phrase, 'g');
    const marks: Mark[] = [];
    let unit = 0;
    for (const { 0: words, index } of pattern ? text.matchAll(pattern) : []) {
      const start = (marks.at(-1)?.end ?? 0) + countCodePoints(text.slice(unit, index));
      unit = index + words.length;
      const mark = { start, end: start + countCodePoints(words), label: '', weight: 1 };
      if (marks.push(mark) === MAX_MATCHES) break;
    }
    return marks;
  });

  const list = (labels: readonly string[]): string => labels.join(', ') || 'None of these';

  $effect(() => {
    void position;
    page.scrollTo(0, 0);
    if (matches.length > 0) {
      const { top = 0 } = page.querySelector('.evidence')?.getBoundingClientRect() ?? {};
      page.scrollBy(0, top - page.getBoundingClientRect().top - page.clientHeight / 2);
    }
  });

  export function focus(): void {
    page.focus({ preventScroll: true });
  }

  export function scroll(direction: number): void {
    page.scrollBy(0, direction * SCROLL_PIXELS);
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
    void labeller.do(({ note }) => {
      if (note?.position !== at) return undefined;
      const { selector } = labeller;
      const { start, end } = range;
      labeller.selection =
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
      <h2 translate="no">{note.id}</h2>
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
    onpointerdown={({ button }) => (dragging = mode === 'spans' && button === 0)}
  >
    {#if note}
      {#key position}
        <MarkedText
          {text}
          marks={[...(mode === 'spans' ? (note.spans ?? []) : []), ...matches]}
          labels={scheme.spans.toSorted()}
          selection={labeller.selection}
        />
      {/key}
    {:else}
      <EndOfNotes {view} />
    {/if}
  </div>

  {#if labeller.error}<Notice kind="error">{labeller.error}</Notice>{/if}

  <footer>
    <div class="row">
      <button aria-disabled={!view.can.back} onclick={() => labeller.do({ type: 'back' })}>
        Back
      </button>
      {#if note}
        {#if !done}<button onclick={() => labeller.do({ type: 'forward' })}>Skip</button>{/if}
        {#if span}<button class="danger" onclick={() => labeller.do(remove)}>
            Remove span
          </button>{/if}
        <p class="answer" role="status">
          {#if mode === 'spans'}
            <span class="unseen">
              {labeller.selection && labeller.selector.quote(labeller.selection)}
              {span?.label}
            </span>
          {:else if own}
            <span class="muted">Labelled</span> <strong translate="no">{list(own)}</strong>
            {#if suggestion}<br /><span class="hint">The model says {list(suggestion)}</span>{/if}
          {:else if note.test}
            <span class="hint">A test note: no suggestion, so that scores stay fair.</span>
          {:else if suggestion}
            <span class="muted">Suggested</span> <strong translate="no">{list(suggestion)}</strong>
          {/if}
        </p>
        {#if done || suggestion || mode === 'spans'}
          <button
            class="primary"
            onclick={({ detail }) => detail < 2 && labeller.do(edit({ type: 'accept' }))}
          >
            {done ? 'Next' : suggestion ? 'Accept' : 'Nothing to mark'}
            <kbd aria-hidden="true">Enter</kbd>
          </button>
        {/if}
      {/if}
    </div>
    <p class="hint saved" role="status" translate="no">
      {#if labeller.said && !labeller.error}✓ Saved. {labeller.said}{/if}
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

  h2,
  .saved {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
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

  button {
    white-space: nowrap;
  }

  .answer {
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
