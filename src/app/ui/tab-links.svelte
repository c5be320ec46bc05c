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

<nav class="segments" aria-label={screen}>
  {#each titles as [name, title] (name)}
    <a href={link(screen, name)} aria-current={name === tab ? 'page' : undefined}>{title}</a>
  {/each}
</nav>
