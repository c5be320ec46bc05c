<script lang="ts">
  import type { Keys } from './keys.ts';

  const { keys }: { keys: Keys } = $props();
</script>

<ul class="row hint" aria-label="Keys">
  {#each keys as [key, meaning] (key)}<li><kbd>{key}</kbd> {meaning}</li>{/each}
</ul>

<style>
  ul {
    justify-content: center;
    gap: 0.3rem 1rem;
  }
</style>
