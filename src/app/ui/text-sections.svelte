<!-- @component A card for each section, two abreast where there is room. -->
<script lang="ts">
  import type { Section } from '../../tasks/description.ts';
  import TextBlocks from './text-blocks.svelte';

  const { sections }: { sections: readonly Section[] } = $props();
</script>

<div>
  {#each sections as { title, blocks } (title)}
    <section class="card" aria-label={title}>
      <h2>{title}</h2>
      <TextBlocks {blocks} label={title} />
    </section>
  {/each}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 34rem), 1fr));
    gap: 1rem;
  }

  section :global(td) {
    white-space: nowrap;
  }

  section :global(p) {
    color: var(--muted);
  }
</style>
