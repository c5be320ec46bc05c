<script lang="ts">
  import UndoButtons from '../label/undo-buttons.svelte';
  import { link, route } from '../route.svelte.ts';
  import { project } from '../start/project.svelte.ts';
  import EmptyState from '../ui/empty-state.svelte';
  import Notice from '../ui/notice.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import { checker } from './notes/checker.ts';
  import NotesTab from './notes/notes-tab.svelte';
  import { TABS } from './tabs.ts';

  /** Anything else in the address is a note's position. */
  const tab = $derived(Object.hasOwn(TABS, route.rest) ? route.rest : '');
  const titles = [['', 'Notes'], ...Object.entries(TABS).map(([name, { title }]) => [name, title])];
</script>

<ScreenTitle title="Concepts" lead="Correct what is marked, and a model learns to do better.">
  {#if project.summary}
    {#if tab === ''}<UndoButtons desk={checker} />{/if}
    <nav aria-label="Concepts">
      {#each titles as [name, title] (name)}
        <a href={link('Concepts', name)} aria-current={name === tab ? 'page' : undefined}>
          {title}
        </a>
      {/each}
    </nav>
  {/if}
</ScreenTitle>

{#if !project.summary}
  <EmptyState title="No notes yet" text="Add some notes, and their concepts are marked here.">
    <a class="button primary" href={link('Data')}>Add notes</a>
  </EmptyState>
{:else if tab === ''}
  <NotesTab />
{:else}
  {#await TABS[tab].load() then loaded}
    <loaded.default />
  {:catch}
    <Notice kind="error">This tab could not be fetched; check the connection, then reload.</Notice>
  {/await}
{/if}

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
