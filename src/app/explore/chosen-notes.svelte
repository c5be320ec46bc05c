<!-- @component The notes that are chosen on the map: their list, the one being read, and what to do with them. -->
<script lang="ts">
  import { count } from '../../count.ts';
  import { callProject } from '../connection.ts';
  import { isBusy } from '../job.svelte.ts';
  import { kindOf } from '../kinds.ts';
  import { labeller } from '../label/labeller.ts';
  import { go } from '../route.svelte.ts';
  import { project } from '../start/project.svelte.ts';
  import type { PagedList } from '../ui/list/paged-list.svelte.ts';
  import RowList from '../ui/list/row-list.svelte';
  import Loaded from '../ui/loaded.svelte';
  import NoteView from '../ui/note-view.svelte';
  import { explorer } from './explorer.svelte.ts';

  const { how, positions, list }: { how: string; positions: number[]; list: PagedList } = $props();
  const position = $derived(positions[list.chosen]);

  async function label(): Promise<void> {
    // The Label screen shows a failure to store the list.
    await labeller.do({ type: 'filter', filter: { positions } });
    go('Label');
  }
</script>

<h2 aria-live="polite" translate="no">{count(positions.length, 'note')} {how}</h2>
<div class="row">
  {#if positions.length > 0}
    {#if kindOf(project.summary).steps.includes('Label')}
      <button class="primary" onclick={label}>Label {positions.length > 1 ? 'these' : 'it'}</button>
    {/if}
    <button disabled={isBusy()} onclick={() => explorer.search(position, 'most like the first')}>
      Find similar
    </button>
  {/if}
  <button onclick={() => (explorer.choice = undefined)}>Clear</button>
</div>
{#if positions.length > 1}
  <div class="list">
    {#key list}<RowList {list} label="Chosen notes" />{/key}
  </div>
{/if}
{#if positions.length > 0}
  <section aria-label="Chosen note">
    <Loaded promise={callProject(({ notes }) => notes.get(position))}>
      {#snippet children(note)}{#if note}<NoteView {note} />{/if}{/snippet}
    </Loaded>
  </section>
{/if}

<style>
  h2 {
    overflow-wrap: anywhere;
  }

  button {
    padding: 0.25rem 0.6rem;
    font-size: 0.9rem;
  }

  .list {
    display: grid;
    flex: 2 1 0;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    min-height: 0;
  }

  section {
    display: flex;
    flex: 3 1 0;
    flex-direction: column;
    gap: 0.4rem;
    min-height: 0;
  }

  section :global(.note-text) {
    font-size: 0.97rem;
  }
</style>
