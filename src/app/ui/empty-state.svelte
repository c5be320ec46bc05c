<script lang="ts">
  import type { Snippet } from 'svelte';

  const { title, text, children }: { title: string; text: string; children?: Snippet } = $props();
</script>

<section class="card">
  <h2 class="headline">{title}</h2>
  <p class="muted">{text}</p>
  {#if children}<div class="row">{@render children()}</div>{/if}
</section>

<style>
  section {
    align-items: center;
    padding-block: 4rem;
    text-align: center;
  }
</style>
