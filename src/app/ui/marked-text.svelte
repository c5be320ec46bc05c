<!--
  A note with its spans or evidence marked in place. The whole text is in the page, for finding and
  copying, but only the parts that have come into view are marked and laid out.
-->
<script lang="ts">
  import type { Range } from '../../data/annotations/types.ts';
  import { touch } from '../../text/ranges.ts';
  import { tagOf, toParts, toPieces, type Mark, type Part } from './marks.ts';
  import { colourOf } from './palette.ts';
  import { SeenParts } from './seen-parts.ts';

  interface Props {
    text: string;
    /** Offsets count code points. */
    marks?: readonly Mark[];
    /** The order that gives each label its colour. A label that is not in it takes the accent. */
    labels?: readonly string[];
    /** Highlighted, and scrolled into view. */
    selection?: Range;
  }

  const { text, marks = [], labels = [], selection }: Props = $props();
  const parts = $derived(toParts(text));
  const seen = new SeenParts();
  /** The first is marked from the start, so that it can be scrolled to. */
  const evidence = $derived(marks.find(({ weight }) => weight !== undefined));
  let root: HTMLElement;

  const selectionIn = (part: Part): Range | undefined =>
    selection && touch(selection, part) ? selection : undefined;

  $effect(() => {
    if (selection) root.querySelector('.selected')?.scrollIntoView({ block: 'nearest' });
  });
</script>

<!-- White space between these tags would become part of the note. -->
<!-- prettier-ignore -->
<div class="note-text" translate="no" dir="auto" bind:this={root}
  >{#each parts as part, index (index)}<p data-index={index} data-start={part.start} {@attach seen.watch}
    >{#if seen.has(index) || selectionIn(part) || (evidence && touch(evidence, part))}{#each toPieces(part, marks, selectionIn(part)) as { text, marks: over, tags, selected }, at (at)}{#if over.length > 0}<mark
      class={[over[0].line, { selected, nested: over.length > 1, evidence: over[0].weight !== undefined }]}
      style:--colour={colourOf(over[0].label, labels)}
      style:--weight={over[0].weight}
      title={[tagOf(over[0]), over[0].detail].filter(Boolean).join('\n') || undefined}
      data-labels={tags.join(', ') || undefined}
    >{#if over[0].line === 'struck'}<s>{text}</s>{:else}{text}{/if}</mark>{:else if selected}<span class="selected">{text}</span>{:else}{text}{/if}{/each}{:else}{part.text}{/if}</p
  >{/each}</div
>

<style>
  p {
    white-space: pre-wrap;
  }

  p + p {
    content-visibility: auto;
    contain-intrinsic-block-size: auto 80lh;
  }

  mark {
    border-bottom: 2px solid var(--colour);
    border-radius: 3px 3px 0 0;
    background: color-mix(in srgb, var(--colour) 20%, transparent);
    color: inherit;
  }

  .nested {
    border-bottom: 4px double var(--colour);
  }

  .struck,
  .dashed {
    border-bottom-style: dashed;
    background: color-mix(in srgb, var(--colour) 7%, transparent);
  }

  s {
    text-decoration-thickness: 1px;
  }

  .evidence {
    border-bottom: 2px solid
      color-mix(in srgb, var(--colour) calc(var(--weight) * 100%), transparent);
    background: color-mix(in srgb, var(--colour) calc(8% + var(--weight) * 30%), transparent);
  }

  .selected {
    border-radius: 3px;
    background: var(--accent);
    color: var(--on-accent);
    scroll-margin-block: 3lh;
  }

  /* Generated, so that copying the note leaves the labels out. */
  mark[data-labels]::after {
    content: attr(data-labels);
    padding-inline: 0.45em 0.25em;
    font-size: 0.72rem;
    font-weight: 650;
  }
</style>
