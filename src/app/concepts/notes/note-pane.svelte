<script lang="ts">
  import NoteCard from '../../desk/note-card.svelte';
  import { isBusy } from '../../job.svelte.ts';
  import { link } from '../../route.svelte.ts';
  import EmptyState from '../../ui/empty-state.svelte';
  import JobStatus from '../../ui/job-status.svelte';
  import Notice from '../../ui/notice.svelte';
  import ConceptText from '../concept-text.svelte';
  import type { View } from '../protocol.ts';
  import { nameOf, source } from '../source.svelte.ts';
  import { checker } from './checker.ts';

  /** `read` has the model read the note. */
  const { view, read }: { view: View; read: () => void } = $props();
  const { note, labels } = $derived(view);
  let card: NoteCard;

  export const focus = (): void => card.focus();
</script>

<NoteCard bind:this={card} desk={checker} selects>
  {#if note}
    {#if note.test && !note.checked}
      <div class="above">
        <Notice>
          A test note starts blank, so that scores stay fair. Mark all of it yourself, or skip it.
        </Notice>
      </div>
    {/if}
    {#key note.position}
      <ConceptText text={note.text} spans={note.spans} {labels} selection={checker.selection} />
    {/key}
    {#if note.unread}<div class="below"><JobStatus job={source.job} retry={read} /></div>{/if}
  {:else}
    <EmptyState title="No notes are left" text="Each one has been checked or skipped.">
      <a class="button" href={link('Concepts', 'table')}>See the table</a>
    </EmptyState>
  {/if}

  {#snippet actions()}
    {#if note}
      {#if note.checked}
        <button onclick={() => checker.do({ type: 'uncheck' })}>Uncheck</button>
      {:else}
        <button onclick={() => checker.do({ type: 'forward' })}>Skip</button>
      {/if}
      <p class="answer hint" role="status">
        {#if note.checked}
          ✓ Checked{note.test ? ', for scoring' : ''}
        {:else if note.unread}
          {isBusy('engine') && !source.job.running ? 'The model is busy' : 'Not read yet'}
        {:else if !note.test}
          Marked by {source.run
            ? nameOf(source.run.name, source.model?.alone === true)
            : 'the lexicon'}
        {/if}
      </p>
      {#if note.unread}
        <button aria-disabled={isBusy('engine')} onclick={read}>Read it</button>
      {:else}
        <button
          class="primary"
          onclick={({ detail }) => detail < 2 && checker.do({ type: 'check' })}
        >
          {note.checked ? 'Next' : note.spans.length > 0 ? 'All correct' : 'Nothing to mark'}
          <kbd aria-hidden="true">Enter</kbd>
        </button>
      {/if}
    {/if}
  {/snippet}
</NoteCard>

<style>
  .above {
    margin-bottom: 0.6rem;
  }

  .below {
    position: sticky;
    bottom: 0;
    margin-top: 0.6rem;
  }
</style>
