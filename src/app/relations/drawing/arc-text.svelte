<!--
  A note with tags over its spans and arcs between the tags. Only the parts that have come into view
  are laid out. Whoever shows it also gives the links in words, since arcs cannot be read aloud.
-->
<script lang="ts">
  import { tick } from 'svelte';
  import { CodePoints } from '../../../data/annotations/offsets.ts';
  import type { Range } from '../../../data/annotations/types.ts';
  import { touch } from '../../../text/ranges.ts';
  import { toParts } from '../../ui/marks.ts';
  import { SeenParts } from '../../ui/seen-parts.ts';
  import ArcLine from './arc-line.svelte';
  import type { Graph, Handles } from './graph.ts';
  import { layOut } from './layout.ts';
  import { rulersOf } from './rulers.ts';

  interface Props {
    text: string;
    graph: Graph;
    /** The order that gives each type its colour. */
    labels: readonly string[];
    /** Highlighted, and scrolled into view. */
    selection?: Range;
    /** A span whose arcs stand out. */
    chosen?: number;
    /** Without them it is only read. */
    handles?: Handles;
  }

  const { text, graph, labels, selection, chosen, handles }: Props = $props();
  const parts = $derived(toParts(text));
  const points = $derived(new CodePoints(text));
  const seen = new SeenParts();
  let root = $state<HTMLElement>();
  let width = $state(0);
  const rulers = $derived(root && rulersOf(root));
  const sheet = $derived(rulers && width > 0 ? { ...rulers, width } : undefined);
  let hovered = $state<number>();
  let drag = $state<{ from: number; x1: number; y1: number; x2: number; y2: number }>();

  function spanAt({ target }: Event): number | undefined {
    const tag = (target as Element).closest<HTMLElement>('[data-span]');
    return tag ? Number(tag.dataset.span) : undefined;
  }

  function press(event: PointerEvent): void {
    if (!handles || !(event.target as Element).closest('button')) return;
    // The note around it would take this for the start of a selection.
    event.stopPropagation();
    const [from, { clientX: x, clientY: y }] = [spanAt(event), event];
    if (from !== undefined && event.button === 0) drag = { from, x1: x, y1: y, x2: x, y2: y };
  }

  function release(event: PointerEvent): void {
    const to = spanAt(event);
    if (drag && to !== undefined && to !== drag.from) handles?.join(drag.from, to);
    drag = undefined;
  }

  $effect(() => {
    if (!selection || !sheet) return;
    void tick().then(() =>
      root?.querySelector('.selected')?.closest('div')?.scrollIntoView({ block: 'nearest' }),
    );
  });
</script>

<svelte:window
  onpointermove={({ clientX, clientY }) =>
    drag && Object.assign(drag, { x2: clientX, y2: clientY })}
  onpointerup={release}
  onpointercancel={() => (drag = undefined)}
/>

<!-- The desk's keys do all that the pointer does here. -->
<!-- svelte-ignore a11y_no_static_element_interactions -->
<div
  class="note-text arc-text"
  translate="no"
  bind:this={root}
  bind:clientWidth={width}
  onpointerdown={press}
  onpointerover={(event) => (hovered = spanAt(event))}
  onpointerleave={() => (hovered = undefined)}
>
  {#each parts as part, index (index)}
    {const isShown = $derived(seen.has(index) || (selection && touch(selection, part)))}
    <div data-index={index} {@attach seen.watch}>
      {#if sheet && isShown}
        {#each layOut(part, points, graph, sheet) as line (line.start)}
          <ArcLine
            {line}
            {graph}
            {labels}
            {handles}
            {chosen}
            selection={selection && touch(selection, line) ? selection : undefined}
            focus={hovered ?? chosen}
          />
        {/each}
      {:else}
        <p data-start={part.start}>{part.text}</p>
      {/if}
    </div>
  {/each}
  {#if drag}
    <svg aria-hidden="true"><line x1={drag.x1} y1={drag.y1} x2={drag.x2} y2={drag.y2} /></svg>
  {/if}
</div>

<style>
  /* A scroll bar that came and went would change the width, and so the height again. */
  :global(:has(> .arc-text)) {
    scrollbar-gutter: stable;
  }

  .arc-text {
    overflow-x: clip;
    font-kerning: none;
  }

  p {
    white-space: pre-wrap;
    content-visibility: auto;
    contain-intrinsic-block-size: auto 80lh;
  }

  svg {
    position: fixed;
    inset: 0;
    width: 100%;
    height: 100%;
    stroke: var(--accent);
    stroke-width: 2;
    stroke-dasharray: 5 3;
    pointer-events: none;
  }
</style>
