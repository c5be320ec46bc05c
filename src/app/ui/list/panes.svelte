<!-- @component A list beside its chosen note. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { rows, children }: { rows: Snippet; children: Snippet } = $props();
</script>

<div>
  {@render rows()}
  <section aria-label="Chosen note">{@render children()}</section>
</div>

<style>
  div {
    display: grid;
    grid-template: 27rem / minmax(0, 2fr) minmax(0, 3fr);
    gap: 1.25rem;

    @media (width < 44rem) {
      grid-template: 12rem 30rem / minmax(0, 1fr);
    }
  }

  section {
    display: flex;
    flex-direction: column;
    gap: 0.6rem;
    min-height: 0;
  }
</style>
