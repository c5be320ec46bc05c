<script lang="ts">
  import { count } from '../../count.ts';
  import { CodePoints } from '../../data/annotations/offsets.ts';
  import { labelsOf, type Document } from '../../data/document.ts';
  import ConceptText from '../concepts/concept-text.svelte';
  import { settledContext } from '../concepts/mention.ts';
  import { quote } from './marks.ts';
  import ScrollRegion from './scroll-region.svelte';

  const LINKS_SHOWN = 50;

  const { note }: { note: Document } = $props();
  const { spans = [], relations = [], codeRelations = [], questions = [] } = $derived(note);
  const answers = $derived(
    questions.flatMap(({ answers = [] }, index) =>
      answers.map((range) => ({ ...range, label: `Q${index + 1}` })),
    ),
  );
  const flagged = $derived(spans.map((span) => ({ ...span, ...settledContext(span) })));
  const points = $derived(new CodePoints(note.text));
  const types = $derived([...new Set(spans.map(({ label }) => label))].sort());
  const about = $derived(
    [
      labelsOf(note)?.join(', '),
      note.patient && `Patient ${note.patient}`,
      note.date?.replace('T', ' '),
    ].filter(Boolean),
  );
  const links = $derived(
    [
      ...relations
        .slice(0, LINKS_SHOWN)
        .map(({ from, to, label }) => [
          label,
          `${quote(points, spans[from])} → ${quote(points, spans[to])}`,
        ]),
      ...codeRelations.map(({ from, to, label }) => [label, `${from} → ${to}`]),
      ...questions.map(({ text }, index) => [`Q${index + 1}`, text]),
    ].slice(0, LINKS_SHOWN),
  );
  const unlisted = $derived(
    relations.length + codeRelations.length + questions.length - links.length,
  );
</script>

<header translate="no">
  <h3 class="clipped">{note.id}</h3>
  <p class="muted clipped">{about.join(' · ')}</p>
</header>

{#key note}
  <ScrollRegion label="Text of the note">
    <ConceptText text={note.text} spans={[...flagged, ...answers]} labels={types} />
    {#if links.length > 0}
      <ul translate="no">
        {#each links as [label, text], index (index)}<li><strong>{label}</strong> {text}</li>{/each}
        {#if unlisted > 0}<li class="muted">And {count(unlisted, 'other')}.</li>{/if}
      </ul>
    {/if}
  </ScrollRegion>
{/key}

<style>
  header {
    padding-bottom: 0.5rem;
    border-bottom: 1px solid var(--line);
  }

  h3 {
    font-size: 1rem;
    font-weight: 600;
  }

  ul {
    margin-top: 0.75rem;
    padding: 0.6rem 0 0;
    border-top: 1px solid var(--line);
  }

  strong {
    margin-right: 0.3rem;
    color: var(--accent);
  }
</style>
