<!-- @component A note with its answers marked in place, beside the list of them. -->
<script lang="ts">
  import type { Reply } from '../../tasks/qa/types.ts';
  import { probability } from '../format.ts';
  import type { AnswerProps } from '../tasks/views.ts';
  import MarkedText from '../ui/marked-text.svelte';
  import Swatch from '../ui/swatch.svelte';
  import AnswerCard from '../use/answer-card.svelte';
  import NoteCard from '../use/note-card.svelte';

  const { index, document, prediction }: AnswerProps<'qa'> = $props();
  const replies = $derived(prediction?.answers ?? []);
  const labels = $derived(replies.map(labelOf));
  const marks = $derived(
    replies.flatMap(({ answer }, at) => (answer ? [{ ...answer, label: labels[at] }] : [])),
  );
  /** Scrolled to: the first answer, until another is chosen. */
  let selection = $derived(marks.at(0));

  function labelOf({ label }: Reply, at: number): string {
    return label ?? (replies.length > 1 ? `Q${at + 1}` : 'Answer');
  }
</script>

<NoteCard {document} {index}>
  <MarkedText text={document.text} {marks} {labels} {selection} />
</NoteCard>
<AnswerCard {prediction}>
  <div class="stack" aria-live="polite">
    {#each replies as { question, answer }, at (at)}
      <div>
        <p class="muted" translate="no"><Swatch label={labels[at]} {labels} /> {question}</p>
        {#if answer}
          <button
            translate="no"
            title="Show it in the note"
            onclick={() => (selection = { ...answer, label: labels[at] })}
          >
            {answer.text}
          </button>
          <p class="hint">Score {probability(answer.score)}</p>
        {:else}
          <p><strong>No answer</strong></p>
        {/if}
      </div>
    {:else}
      <p class="muted">This note comes with no question.</p>
    {/each}
  </div>
  {#snippet foot()}
    {#if marks.length > 0}
      <p class="hint">A model may quote a note that holds no answer, even with a high score.</p>
    {/if}
  {/snippet}
</AnswerCard>

<style>
  button {
    display: block;
    padding: 0;
    border: 0;
    background: none;
    font-size: 1.1rem;
    font-weight: 600;
    text-align: start;
    white-space: normal;
    overflow-wrap: anywhere;
  }
</style>
