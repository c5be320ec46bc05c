<!-- @component The parts of a screen, each with an address of its own. -->
<script lang="ts">
  import { link, type Screen } from '../route.svelte.ts';

  interface Props {
    screen: Screen;
    /** Each part's name in the address, and its title. */
    titles: readonly (readonly string[])[];
    tab: string;
  }

  const { screen, titles, tab }: Props = $props();
</script>

<nav aria-label={screen}>
  {#each titles as [name, title] (name)}
    <a href={link(screen, name)} aria-current={name === tab ? 'page' : undefined}>{title}</a>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    margin-left: 0.6rem;
    border: 1px solid var(--edge);
    border-radius: 7px;
    overflow: hidden;
    background: var(--card);
  }

  nav a {
    padding: 0.45rem 1rem;
    outline-offset: -4px;
    color: inherit;
    font-weight: 550;
    text-decoration: none;
  }

  nav a + a {
    border-left: 1px solid var(--edge);
  }

  [aria-current] {
    background: var(--accent-wash);
    box-shadow: inset 0 -3px var(--accent);
  }
</style>
