<!-- @component Two cells of a grid: a note with its concepts in place, and the list of them. -->
<script lang="ts">
  import { describeContext } from '../../../context/flags.ts';
  import { count } from '../../../count.ts';
  import type { FoundConcept } from '../../../tasks/concepts/types.ts';
  import { probability } from '../../format.ts';
  import type { AnswerProps } from '../../tasks/views.ts';
  import Swatch from '../../ui/swatch.svelte';
  import AnswerCard from '../../use/answer-card.svelte';
  import NoteCard from '../../use/note-card.svelte';
  import ConceptText from '../concept-text.svelte';

  /** A note can have tens of thousands. All are marked in its text, and are in a download. */
  const MOST_LISTED = 300;

  const { run, index, document, prediction }: AnswerProps<'concepts'> = $props();
  const labels = $derived(run.summary.labels.toSorted());
  const spans = $derived(prediction?.spans ?? []);
  const groups = $derived.by(() => {
    const byMeaning: Record<string, FoundConcept[]> = { Present: [] };
    for (const span of spans.slice(0, MOST_LISTED)) {
      const meaning = describeContext(span).join(', ') || 'Present';
      (byMeaning[meaning] ??= []).push(span);
    }
    return Object.entries(byMeaning).filter(([, own]) => own.length > 0);
  });
  let chosen = $state.raw<{ index: number; span: FoundConcept }>();
  const selection = $derived(chosen?.index === index ? chosen.span : undefined);
</script>

<NoteCard {document} {index}>
  <ConceptText text={document.text} {spans} {labels} {selection} />
  {#snippet legend()}
    {#each labels as label (label)}<span translate="no">
        <Swatch {label} {labels} />
        {label}
      </span>{/each}
  {/snippet}
</NoteCard>
<AnswerCard {prediction}>
  <h2 aria-live="polite">
    {spans.length > 0 ? count(spans.length, 'concept') : 'No concepts found'}
  </h2>

  {#each groups as [meaning, own] (meaning)}
    <h3>{meaning}</h3>
    <ul aria-label={meaning} translate="no">
      {#each own as span (span.start)}
        <li>
          <button
            class="entry"
            aria-pressed={selection?.start === span.start}
            onclick={() => (chosen = { index, span })}
          >
            <span><Swatch label={span.label} {labels} /> {span.text}</span>
            <span class="hint">
              {[span.label, probability(span.score), span.code].filter(Boolean).join(' · ')}
            </span>
            {#if span.term && span.linkScore !== 1}<span class="hint">
                Nearest term: {span.term}
              </span>{/if}
          </button>
        </li>
      {/each}
    </ul>
  {/each}
  {#if spans.length > MOST_LISTED}
    <p class="hint">These are the first {MOST_LISTED}. A download has them all.</p>
  {/if}
</AnswerCard>

<style>
  h2 {
    margin-bottom: 0.6rem;
  }

  h3 {
    font-size: 0.95rem;

    &::first-letter {
      text-transform: uppercase;
    }
  }

  ul {
    margin: 0.2rem 0 0.8rem;
  }

  button {
    display: grid;
    overflow-wrap: anywhere;

    &[aria-pressed='true'] {
      box-shadow: inset 0 0 0 1px var(--accent);
    }
  }
</style>
