<!--
  @component
  Coloured points on a canvas that fills its parent, to drag, magnify, pick from and draw a loop on. What
  must stand out is drawn over it as SVG, by the `overlay` snippet.
-->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import DotCanvas from './dot-canvas.svelte';
  import { enclosed } from './lasso.ts';
  import {
    fitView,
    magnified,
    moved,
    pick,
    pointAt,
    toScreen,
    type Point,
    type View,
  } from './view.ts';

  const MARGIN = 28;
  const REACH = 10;
  const KEY_STEP = 40;
  const ZOOM_STEP = 1.5;
  const ZOOM = { least: 0.5, most: 500 };

  interface Props {
    label: string;
    /** x and y in turn. */
    points: Float32Array;
    /** For each point, the index of its CSS colour. */
    groups: ArrayLike<number>;
    colours: readonly string[];
    /** Names the point under the pointer. */
    describe: (index: number) => string;
    /** The indices of points to bring forward. */
    chosen?: readonly number[];
    onpick?: (index: number) => void;
    /** Hears of the points inside a loop that the user has drawn. */
    onselect?: (indices: number[]) => void;
    overlay?: Snippet<[place: (point: Point) => Point]>;
  }

  const { label, points, groups, colours, describe, chosen, onpick, onselect, overlay }: Props =
    $props();

  let width = $state(0);
  let height = $state(0);

  let hovered = $state<number>();
  /** How far the pointer has gone since it was pressed. */
  let dragged: number | undefined;
  /** Whether a drag draws a loop, as it does anyway with Shift. */
  let selecting = $state(false);
  let loop = $state.raw<Point[]>();

  const fitted = $derived(fitView(points, width, height, MARGIN));
  let view: View = $derived(fitted);
  const zoom = $derived(view.scale / fitted.scale);
  /** Smaller as they crowd, so that the ink on the map stays about the same. */
  const radiusAmong = ({ length }: ArrayLike<number>): number =>
    Math.min(5, Math.max(1, 0.12 * Math.sqrt((zoom * width * height) / length)));
  const cursor = $derived(selecting ? 'crosshair' : hovered === undefined ? 'grab' : 'pointer');
  function magnify(factor: number, about: Point = [width / 2, height / 2]): void {
    const wanted = Math.min(Math.max(zoom * factor, ZOOM.least), ZOOM.most);
    view = magnified(view, wanted / zoom, about);
  }

  const under = ({ offsetX, offsetY }: MouseEvent): number | undefined =>
    pick(points, view, [offsetX, offsetY], REACH);

  function press(event: PointerEvent): void {
    (event.target as Element).setPointerCapture(event.pointerId);
    dragged = 0;
    if (onselect && (selecting || event.shiftKey)) loop = [[event.offsetX, event.offsetY]];
  }

  function move(event: PointerEvent): void {
    if (dragged === undefined) return void (hovered = under(event));
    dragged += Math.hypot(event.movementX, event.movementY);
    if (loop) loop = [...loop, [event.offsetX, event.offsetY]];
    else view = moved(view, [event.movementX, event.movementY]);
  }

  function release(event: PointerEvent): void {
    const isClick = (dragged ?? Infinity) < REACH / 2;
    const index = isClick ? under(event) : undefined;
    if (index !== undefined) onpick?.(index);
    if (loop && !isClick) select(loop);
    dragged = loop = undefined;
  }

  function select(corners: readonly Point[]): void {
    onselect?.(enclosed(points, view, corners));
  }

  const selectInView = (): void =>
    select([
      [0, 0],
      [width, 0],
      [width, height],
      [0, height],
    ]);

  function turn(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    magnify(Math.exp(-pixels / 400), [event.offsetX, event.offsetY]);
  }

  function steer(event: KeyboardEvent): void {
    const by: Record<string, Point | undefined> = {
      ArrowLeft: [KEY_STEP, 0],
      ArrowRight: [-KEY_STEP, 0],
      ArrowUp: [0, KEY_STEP],
      ArrowDown: [0, -KEY_STEP],
    };
    const step = by[event.key];
    if (!step) return;
    event.preventDefault();
    view = moved(view, step);
  }
</script>

<div class="map" style:--cursor={cursor} bind:clientWidth={width} bind:clientHeight={height}>
  <DotCanvas
    {points}
    {groups}
    {colours}
    {chosen}
    {view}
    {width}
    {height}
    {radiusAmong}
    role="img"
    aria-label="{label} The arrow keys move it."
    tabindex={0}
    onpointerdown={press}
    onpointermove={move}
    onpointerup={release}
    onpointercancel={() => (dragged = loop = undefined)}
    onpointerleave={() => (hovered = undefined)}
    onwheel={turn}
    onkeydown={steer}
  />
  <svg aria-hidden="true">
    {@render overlay?.((point) => toScreen(view, point))}
    {#if loop}<polygon points={loop.join(' ')} />{/if}
    {#if hovered !== undefined && hovered < groups.length}
      {const [x, y] = $derived(toScreen(view, pointAt(points, hovered)))}
      <circle class="hover" cx={x} cy={y} r={radiusAmong(groups) + 3} />
      <text
        {x}
        y={y - 13}
        text-anchor={x < width / 4 ? 'start' : x > 0.75 * width ? 'end' : 'middle'}
      >
        {describe(hovered)}
      </text>
    {/if}
  </svg>
  <div class="controls">
    {#if onselect}
      <button class="chip" aria-pressed={selecting} onclick={() => (selecting = !selecting)}>
        Draw a loop
      </button>
      <button onclick={selectInView}>Choose all in view</button>
    {/if}
    <button aria-label="Zoom in" onclick={() => magnify(ZOOM_STEP)}>+</button>
    <button aria-label="Zoom out" onclick={() => magnify(1 / ZOOM_STEP)}>−</button>
    <button aria-label="Fit the map" onclick={() => (view = fitted)}>Fit</button>
  </div>
</div>

<style>
  .map {
    position: relative;
    height: 100%;
    overflow: hidden;
  }

  svg {
    position: absolute;
    width: 100%;
    height: 100%;
    pointer-events: none;
  }

  polygon {
    fill: var(--accent);
    fill-opacity: 0.12;
    fill-rule: evenodd;
    stroke: var(--accent);
    stroke-width: 1.5;
  }

  svg :global(text) {
    fill: var(--text);
    stroke: var(--card);
    stroke-width: 4;
    stroke-linejoin: round;
    paint-order: stroke;
    font-size: 0.82rem;
    font-weight: 600;
  }

  .hover {
    fill: none;
    stroke: var(--text);
    stroke-width: 1.5;
  }

  .controls {
    position: absolute;
    right: 0.3rem;
    bottom: 0.3rem;
    display: flex;
    gap: 0.25rem;
  }

  .controls button {
    min-width: 1.9rem;
    padding: 0.1rem 0.5rem;
    font-size: 0.9rem;
    border-color: var(--line);
  }
</style>
