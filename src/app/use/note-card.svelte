<!-- @component The chosen note of the Use screen, with a line under it that explains its marks. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Document } from '../../data/document.ts';
  import ScrollRegion from '../ui/scroll-region.svelte';

  interface Props {
    document: Document;
    /** Its text, marked. It is scrolled to the top for each new `index`. */
    children: Snippet;
    index: number;
    legend?: Snippet;
  }

  const { document, index, children, legend }: Props = $props();
</script>

<section class="card" aria-label="Chosen note">
  <h2 class="clipped" translate="no">{document.id}</h2>
  {#key index}<ScrollRegion label="Text of the note">{@render children()}</ScrollRegion>{/key}
  {#if legend}<div class="row hint">{@render legend()}</div>{/if}
</section>

<style>
  section {
    display: grid;
    grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
    contain: size;
  }

  .hint {
    gap: 0 0.5rem;
    padding-top: 0.6rem;
    border-top: 1px solid var(--line);
  }
</style>
