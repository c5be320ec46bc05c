<!-- @component One line of a note, under its tags and arcs. -->
<script lang="ts">
  import type { Range } from '../../../data/annotations/types.ts';
  import { toPieces } from '../../ui/marks.ts';
  import { colourOf } from '../../ui/palette.ts';
  import { LABEL_HEIGHT } from './arcs.ts';
  import type { Fault, Graph, Handles } from './graph.ts';
  import { MARGIN, type Line } from './layout.ts';
  import { SMALL_FONT } from './rulers.ts';
  import { TAG_HEIGHT, widthOf } from './tags.ts';

  const OVER_DRAWING = 10;

  interface Props {
    line: Line;
    graph: Graph;
    labels: readonly string[];
    selection?: Range;
    chosen?: number;
    /** The arcs of other spans fade. */
    focus?: number;
    handles?: Handles;
  }

  const { line, graph, labels, selection, chosen, focus, handles }: Props = $props();
  const marks = $derived(line.tags.map(({ span }) => graph.spans[span]));
  const element = $derived(handles ? 'button' : 'span');

  function colour(span: number, fault?: Fault): string {
    if (fault) return fault === 'wrong' ? 'var(--error)' : 'var(--warning)';
    return colourOf(graph.spans[span].label, labels);
  }

  function isFaint(link: number): boolean {
    const { from, to } = graph.links[link];
    return focus !== undefined && focus !== from && focus !== to;
  }
</script>

<div class="line" style:padding-top="{line.height && line.height + OVER_DRAWING}px">
  {#if line.height > 0}
    <div class="over" style:font={SMALL_FONT}>
      <svg aria-hidden="true">
        {#each line.arcs as { link, path, arrow } (link)}
          {const { from, fault } = $derived(graph.links[link])}
          <g class={[fault, { faint: isFaint(link) }]} style:--colour={colour(from, fault)}>
            <path d={path} />
            <path class="arrow" d={arrow} />
          </g>
        {/each}
      </svg>
      {#each line.tags as tag (tag.span)}
        {const { fault } = $derived(graph.spans[tag.span])}
        <!-- svelte-ignore a11y_no_static_element_interactions -->
        <svelte:element
          this={element}
          class={[
            'tag',
            fault,
            { chosen: tag.span === chosen, source: tag.span === handles?.source },
          ]}
          data-span={tag.span}
          tabindex={handles && -1}
          style:--colour={colour(tag.span, fault)}
          style:--words-left="{tag.words.left - tag.left - 1}px"
          style:--words-width="{widthOf(tag.words)}px"
          style:left="{tag.left}px"
          style:top="{-tag.top}px"
          style:width="{widthOf(tag)}px"
          style:height="{TAG_HEIGHT}px"
          onclick={() => handles?.pickSpan(tag.span)}
        >
          {tag.text}
        </svelte:element>
      {/each}
      {#each line.arcs as { link, text, label, level } (link)}
        <!-- svelte-ignore a11y_no_static_element_interactions -->
        <svelte:element
          this={element}
          class={['label', graph.links[link].fault, { faint: isFaint(link) }]}
          tabindex={handles && -1}
          style:left="{label.left}px"
          style:top="{-level - LABEL_HEIGHT - 1}px"
          style:width="{widthOf(label)}px"
          style:height="{LABEL_HEIGHT}px"
          onclick={() => handles?.pickLink(link)}
        >
          {text}
        </svelte:element>
      {/each}
    </div>
  {/if}
  <!-- White space between these tags would become part of the note. -->
  <!-- prettier-ignore -->
  <p data-start={line.start} style:padding-left="{MARGIN}px"
    >{#each toPieces(line, marks, selection) as { text, marks: over, selected }, at (at)}<span
      class={{ marked: over.length > 0, selected }}
      style:--colour={over[0] && colourOf(over[0].label, labels)}
    >{text}</span>{/each}</p
  >
</div>

<style>
  .over {
    position: relative;
    user-select: none;
  }

  .over > * {
    position: absolute;
  }

  svg {
    width: 1px;
    height: 1px;
    overflow: visible;
    pointer-events: none;
  }

  g {
    /* The palette's paler colours are too faint for a thin line. */
    --ink: color-mix(in srgb, var(--colour) 75%, var(--text));
    fill: none;
    stroke: var(--ink);
    stroke-width: 1.4;

    &.missed {
      stroke-dasharray: 4 3;
    }

    &.faint {
      opacity: 0.25;
    }
  }

  .arrow {
    fill: var(--ink);
    stroke: none;
  }

  .tag,
  .label {
    display: grid;
    place-content: center;
    padding: 0;
    border: 0;
    border-radius: 4px;
    background: var(--card);
    font: inherit;
    white-space: nowrap;
  }

  .tag {
    border: 1px solid var(--colour);
    background: color-mix(in srgb, var(--colour) 20%, var(--card));

    /* A tag can be wider than its words, so a bar shows which they are. */
    &::after {
      content: '';
      position: absolute;
      bottom: -3px;
      left: var(--words-left);
      width: var(--words-width);
      border-bottom: 3px solid var(--colour);
    }

    &.missed {
      border-style: dashed;
      background: var(--card);
    }

    &.chosen {
      box-shadow: 0 0 0 2px var(--accent);
    }

    &.source {
      outline: 2px dashed var(--accent);
      outline-offset: 1px;
    }
  }

  .label {
    &.faint {
      color: var(--muted);
      font-weight: 400;
    }

    &.missed {
      color: var(--warning);
    }

    &.wrong {
      color: var(--error);
    }
  }

  p {
    white-space: pre;
  }

  /* Pieces keep their order in any script, so that each stays under its tag. */
  p span {
    unicode-bidi: isolate;
  }

  .marked {
    background: color-mix(in srgb, var(--colour) 16%, transparent);
  }

  .selected {
    background: var(--accent);
    color: var(--on-accent);
  }
</style>
