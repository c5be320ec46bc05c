<!-- @component Three panes with the note in the middle, and the keys under them. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Keys } from './key-guide.ts';

  const { keys, children }: { keys: Keys; children: Snippet } = $props();
</script>

<div>{@render children()}</div>
<ul class="row hint" aria-label="Keys">
  {#each keys as [key, meaning] (key)}<li><kbd>{key}</kbd> {meaning}</li>{/each}
</ul>

<style>
  div {
    display: grid;
    grid-template: max(24rem, 100vh - 14.7rem) / 15.5rem minmax(0, 1fr) 18.5rem;
    gap: 1rem;

    @media (width < 62rem) {
      grid-template: auto 28rem auto / minmax(0, 1fr);
    }
  }

  ul {
    justify-content: center;
    gap: 0.3rem 1rem;
    padding: 0;
    list-style: none;
  }
</style>
