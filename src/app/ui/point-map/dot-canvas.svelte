<!-- @component Paints a view of the points. Other props go to its canvas. -->
<script lang="ts">
  import type { HTMLCanvasAttributes } from 'svelte/elements';
  import { MediaQuery } from 'svelte/reactivity';
  import { devicePixelRatio } from 'svelte/reactivity/window';
  import { drawDots, resolveColour } from './raster.ts';
  import { magnified, type View } from './view.ts';

  interface Props extends HTMLCanvasAttributes {
    points: Float32Array;
    groups: ArrayLike<number>;
    colours: readonly string[];
    chosen?: readonly number[];
    view: View;
    width: number;
    height: number;
    /** In CSS pixels. */
    radiusAmong: (dots: ArrayLike<number>) => number;
  }

  const { points, groups, colours, chosen, view, width, height, radiusAmong, ...rest }: Props =
    $props();
  const dark = new MediaQuery('prefers-color-scheme: dark');
  let canvas = $state<HTMLCanvasElement>();
  const ratio = $derived(devicePixelRatio.current ?? 1);
  const image = $derived(
    width * height > 0
      ? new ImageData(Math.ceil(width * ratio), Math.ceil(height * ratio))
      : undefined,
  );
  let palette = $state.raw<{ colours: Uint32Array; background: number }>();

  $effect(() => {
    void dark.current;
    const element = canvas;
    if (!element) return;
    palette = {
      colours: Uint32Array.from(colours, (colour) => resolveColour(element, colour)),
      background: resolveColour(element, 'var(--card)'),
    };
  });

  $effect(() => {
    if (!image || !palette) return;
    const own = image;
    const forward = chosen && { indices: chosen, radius: radiusAmong(chosen) * ratio };
    const dots = {
      points,
      groups,
      ...palette,
      radius: radiusAmong(groups) * ratio,
      chosen: forward,
    };
    const inPixels = magnified(view, ratio, [0, 0]);
    const frame = requestAnimationFrame(() => {
      drawDots(own, dots, inPixels);
      canvas?.getContext('2d')?.putImageData(own, 0, 0);
    });
    return () => cancelAnimationFrame(frame);
  });
</script>

<canvas bind:this={canvas} width={image?.width} height={image?.height} {...rest}></canvas>

<style>
  canvas {
    position: absolute;
    width: 100%;
    height: 100%;
    outline-offset: -2px;
    cursor: var(--cursor);
    touch-action: none;
  }
</style>
