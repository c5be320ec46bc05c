<script lang="ts">
  import type { Markup } from '../../sweep/markup.ts';
  import { legendOf, plotsOf } from '../../sweep/plots.ts';
  import type { Sweep } from '../../sweep/record.ts';

  const { sweep }: { sweep: Sweep } = $props();

  function show({ text }: Markup): (place: HTMLElement) => void {
    return (place) =>
      place.replaceChildren(new DOMParser().parseFromString(text, 'image/svg+xml').documentElement);
  }
</script>

<section class="card" aria-label="Plots">
  <div class="row legend">
    {#each legendOf(sweep) as { title, svg } (title)}
      <span><span class="mark" {@attach show(svg)}></span> {title}</span>
    {/each}
    <span class="hint">A number is a place in the table.</span>
  </div>
  <div class="plots">
    {#each plotsOf(sweep) as { title, svg } (title)}<div {@attach show(svg)}></div>{/each}
  </div>
</section>

<style>
  .legend {
    gap: 0.2rem 1.25rem;
  }

  .mark {
    vertical-align: -0.1em;
  }

  .plots {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 19rem), 1fr));
    gap: 1rem;
    color: var(--muted);
  }
</style>
