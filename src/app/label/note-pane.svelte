<script lang="ts">
  import { countCodePoints } from '../../data/annotations/offsets.ts';
  import { labelsOf } from '../../data/document.ts';
  import { patternOf } from '../../labelling/filter.ts';
  import { isDone } from '../../labelling/queue.ts';
  import NoteCard from '../desk/note-card.svelte';
  import LinkedText from '../relations/editor/linked-text.svelte';
  import { linker } from '../relations/editor/linker.svelte.ts';
  import MarkedText from '../ui/marked-text.svelte';
  import type { Mark } from '../ui/marks.ts';
  import EndOfNotes from './end-of-notes.svelte';
  import { remove } from './intents.ts';
  import { edit, labeller } from './labeller.ts';
  import type { View } from './protocol.ts';

  const MAX_MATCHES = 500;

  const { view }: { view: View } = $props();
  const { note, mode, scheme, suggestion } = $derived(view);
  const position = $derived(note?.position);
  const text = $derived(note?.text ?? '');
  const phrase = $derived(view.filter.text);
  const done = $derived(note !== undefined && isDone(note, mode));
  const own = $derived(note && labelsOf(note));
  const span = $derived(linker.chosen === undefined ? undefined : note?.spans?.[linker.chosen]);
  let card: NoteCard;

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
    if (matches.length > 0) card.reveal('.evidence');
  });

  export const focus = (): void => card.focus();
  export const scroll = (direction: number): void => card.scroll(direction);
</script>

<NoteCard bind:this={card} desk={labeller} selects={mode === 'spans'}>
  {#if note}
    {#key position}
      {#if linker.isOn}<LinkedText {note} labels={scheme.spans.toSorted()} />{:else}<MarkedText
          {text}
          marks={[...(mode === 'spans' ? (note.spans ?? []) : []), ...matches]}
          labels={scheme.spans.toSorted()}
          selection={labeller.selection}
        />{/if}
    {/key}
  {:else}
    <EndOfNotes {view} />
  {/if}
  {#snippet actions()}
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
  {/snippet}
</NoteCard>
