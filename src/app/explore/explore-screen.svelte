<script lang="ts">
  import { link, route } from '../route.svelte.ts';
  import { project } from '../start/project.svelte.ts';
  import EmptyState from '../ui/empty-state.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import TabLinks from '../ui/tab-links.svelte';
  import CompareTab from './compare-tab.svelte';
  import MapTab from './map-tab.svelte';

  const TITLES = [
    ['', 'Map'],
    ['models', 'Compare models'],
  ];

  const tab = $derived(route.rest === 'models' ? route.rest : '');
</script>

<ScreenTitle
  title="Explore"
  lead="See how your notes group together, and which model reads them best."
>
  {#if project.summary}<TabLinks screen="Explore" titles={TITLES} {tab} />{/if}
</ScreenTitle>

{#if !project.summary}
  <EmptyState title="No notes yet" text="Add some notes, and see them on a map here.">
    <a class="button primary" href={link('Data')}>Add notes</a>
  </EmptyState>
{:else if tab === ''}
  <MapTab notes={project.summary.documents} />
{:else}
  <CompareTab />
{/if}
