<script lang="ts">
  import { count } from '../../count.ts';
  import type { Document } from '../../data/document.ts';
  import ScrollRegion from '../ui/scroll-region.svelte';
  import { quote, toParts, toPieces } from './marks.ts';

  const LINKS_SHOWN = 50;

  const { note }: { note: Document } = $props();
  const { spans = [], relations = [], codeRelations = [], questions = [] } = $derived(note);
  const answers = $derived(
    questions.flatMap(({ answers }, index) =>
      answers.map((range) => ({ ...range, label: `Q${index + 1}` })),
    ),
  );
  const parts = $derived(toParts(note.text));
  let shown = $state(0);
  const pieces = $derived(parts[shown] ? toPieces(parts[shown], [...spans, ...answers]) : []);
  const about = $derived(
    [note.label, note.patient && `Patient ${note.patient}`, note.date?.replace('T', ' ')].filter(
      Boolean,
    ),
  );
  const links = $derived(
    [
      ...relations
        .slice(0, LINKS_SHOWN)
        .map(({ from, to, label }) => [
          label,
          `${quote(parts, spans[from])} → ${quote(parts, spans[to])}`,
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
  <h3>{note.id}</h3>
  <p class="muted">{about.join(' · ')}</p>
</header>

{#key shown}
  <ScrollRegion label="Text of the note">
    <p class="note-text" translate="no" dir="auto">
      {#each pieces as { text, depth, labels }, index (index)}
        {#if depth > 0}<mark
            class={{ nested: depth > 1 }}
            data-labels={[...new Set(labels)].join(', ') || undefined}
          >
            {text}
          </mark>{:else}{text}{/if}
      {/each}
    </p>
    {#if links.length > 0}
      <ul translate="no">
        {#each links as [label, text], index (index)}<li><strong>{label}</strong> {text}</li>{/each}
        {#if unlisted > 0}<li class="muted">And {count(unlisted, 'other')}.</li>{/if}
      </ul>
    {/if}
  </ScrollRegion>
{/key}

{#if parts.length > 1}
  <div class="row spread">
    <button disabled={shown === 0} onclick={() => shown--}>Previous part</button>
    <span class="muted" role="status">Part {shown + 1} of {parts.length}</span>
    <button disabled={shown === parts.length - 1} onclick={() => shown++}>Next part</button>
  </div>
{/if}

<style>
  header {
    padding-bottom: 0.5rem;
    border-bottom: 1px solid var(--line);
  }

  header > * {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  h3 {
    font-size: 1rem;
    font-weight: 600;
  }

  .note-text {
    white-space: pre-wrap;
  }

  mark {
    border-bottom: 2px solid var(--accent);
    background: var(--accent-wash);
    color: inherit;
  }

  .nested {
    border-bottom: 4px double var(--accent);
  }

  /* Generated, so that copying the note leaves the labels out. */
  mark[data-labels]::after {
    content: attr(data-labels);
    padding-inline: 0.35em 0.2em;
    color: var(--accent);
    font-size: 0.72rem;
    font-weight: 650;
  }

  ul {
    margin-top: 0.75rem;
    padding: 0.6rem 0 0;
    border-top: 1px solid var(--line);
    list-style: none;
  }

  strong {
    margin-right: 0.3rem;
    color: var(--accent);
    font-weight: 600;
  }
</style>
