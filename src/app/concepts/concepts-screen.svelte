<script lang="ts">
  import UndoButtons from '../desk/undo-buttons.svelte';
  import { link, route } from '../route.svelte.ts';
  import { project } from '../start/project.svelte.ts';
  import EmptyState from '../ui/empty-state.svelte';
  import Lazy from '../ui/lazy.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import TabLinks from '../ui/tab-links.svelte';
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
    <TabLinks screen="Concepts" {titles} {tab} />
  {/if}
</ScreenTitle>

{#if !project.summary}
  <EmptyState title="No notes yet" text="Add some notes, and their concepts are marked here.">
    <a class="button primary" href={link('Data')}>Add notes</a>
  </EmptyState>
{:else if tab === ''}
  <NotesTab />
{:else}
  <Lazy load={TABS[tab].load} />
{/if}
