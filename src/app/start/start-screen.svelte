<script lang="ts">
  import { callProject } from '../connection.ts';
  import { address } from '../route.svelte.ts';
  import ScreenTitle from '../ui/screen-title.svelte';
</script>

<ScreenTitle title="Teach a model to read your notes" lead="Nothing leaves this computer.">
  <a class="button primary" href={address({ screen: 'Demo' })}>Open the demo</a>
  <a class="button" href={address({ screen: 'Data' })}>Start from my own notes</a>
</ScreenTitle>

{#await callProject(({ library }) => library.list()) then projects}
  {#each projects as { id, name } (id)}
    <a href={address({ screen: 'Data', project: id })}>{name}</a>
  {/each}
{/await}
