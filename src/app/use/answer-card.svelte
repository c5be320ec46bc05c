<!-- @component The answer beside the chosen note of the Use screen. It scrolls, and its foot stays. -->
<script lang="ts" generics="Prediction">
  import type { Snippet } from 'svelte';
  import ScrollRegion from '../ui/scroll-region.svelte';

  interface Props {
    prediction: Prediction | undefined;
    children: Snippet<[Prediction]>;
    foot?: Snippet;
  }

  const { prediction, children, foot }: Props = $props();
</script>

<section class="card" aria-label="Answer">
  {#if prediction}
    <ScrollRegion label="What was found">{@render children(prediction)}</ScrollRegion>
    {@render foot?.()}
  {:else}
    <p class="muted">This note has no answer yet.</p>
  {/if}
</section>

<style>
  section {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    contain: size;
  }
</style>
