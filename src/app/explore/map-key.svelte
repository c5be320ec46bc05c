<!-- @component The colours' names. Each is a button that chooses its notes. -->
<script lang="ts">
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
      <button title={name} onclick={() => choose(group)}>
        <span class="dot" style:background={colours[group]}></span>
        <span class="name">{name}</span>
        <span class="hint">{colouring.sizes[group].toLocaleString('en')}</span>
      </button>
    </li>
  {/each}
</ul>

<style>
  ul {
    padding: 0;
    overflow-y: auto;
    list-style: none;
  }

  button {
    display: flex;
    align-items: center;
    gap: 0.45rem;
    width: 100%;
    padding: 0.2rem 0.3rem;
    border: 0;
    outline-offset: -2px;
    font-size: 0.9rem;
    font-weight: 400;
    text-align: left;
  }

  .dot {
    flex: none;
    width: 0.7rem;
    height: 0.7rem;
    border-radius: 50%;
  }

  .name {
    flex: 1;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
