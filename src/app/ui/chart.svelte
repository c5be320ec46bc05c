<!-- @component A plot as wide as its place. It is one image to a screen reader, so put its figures beside it. -->
<script lang="ts">
  import type { PlotOptions } from '@observablehq/plot';
  import { notFetchedError } from '../not-fetched.ts';

  type Draw = (plot: typeof import('./plot.ts')) => PlotOptions;

  const { label, height, draw }: { label: string; height: number; draw: Draw } = $props();
  let width = $state(0);

  function render(place: HTMLElement, library: Parameters<Draw>[0]): void {
    const svg = library.plot({
      width,
      height,
      marginTop: 30,
      marginRight: 24,
      marginBottom: 44,
      marginLeft: 48,
      ...draw(library),
    });
    // The security policy forbids the style sheet that Plot puts in every chart.
    svg.querySelector('style')?.remove();
    svg.ariaHidden = 'true';
    place.replaceChildren(svg);
  }
</script>

<div role="img" aria-label={label} style:height="{height}px" bind:clientWidth={width}>
  {#await import('./plot.ts') then library}
    <div {@attach (place) => render(place, library)}></div>
  {:catch}
    <p class="muted">{notFetchedError().message}</p>
  {/await}
</div>

<style>
  div :global(svg) {
    display: block;
    max-width: 100%;
    color: var(--muted);
    font-size: 0.8rem;
  }
</style>
