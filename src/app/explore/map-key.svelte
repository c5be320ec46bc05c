<!-- @component The colours' names. Each is a button that chooses its notes. -->
<script lang="ts">
  import { whole } from '../format.ts';
  import type { Colouring } from './explore-service.ts';
  import { explorer } from './explorer.svelte.ts';

  const { colouring, colours }: { colouring: Colouring; colours: readonly string[] } = $props();

  function choose(group: number): void {
    const { groups, names } = colouring;
    const indices = [...groups.keys()].filter((i) => groups[i] === group);
    explorer.choice = { how: `in ${names[group]}`, indices };
  }
</script>

<ul aria-label="Key to the map" translate="no">
  {#each colouring.names as name, group (group)}
    <li>
      <button class="entry" title={name} onclick={() => choose(group)}>
        <span class="dot" style:background={colours[group]}></span>
        <span class="name clipped">{name}</span>
        <span class="hint">{whole(colouring.sizes[group])}</span>
      </button>
    </li>
  {/each}
</ul>

<style>
  ul {
    overflow-y: auto;
  }

  button {
    display: flex;
    align-items: center;
    gap: 0.45rem;
    font-size: 0.9rem;
  }

  .dot {
    flex: none;
    width: 0.7rem;
    height: 0.7rem;
    border-radius: 50%;
  }

  .name {
    flex: 1;
  }
</style>
