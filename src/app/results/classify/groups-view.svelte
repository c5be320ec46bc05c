<script lang="ts">
  import { callProject } from '../../connection.ts';
  import { go, route } from '../../route.svelte.ts';
  import type { RunProps } from '../../tasks/views.ts';
  import EmptyState from '../../ui/empty-state.svelte';
  import Loaded from '../../ui/loaded.svelte';
  import GroupScores from '../group-scores.svelte';
  import OnTestNotes from './on-test-notes.svelte';

  const { run }: RunProps = $props();
  const id = $derived(run.id);
  const promise = $derived(callProject(async (project) => project.review.facets(id)));
</script>

<OnTestNotes {run} {promise}>
  {#snippet children(facets)}
    <!-- The address holds a number, so that no column's name enters the browser's history. -->
    {const facet = $derived(facets.find(({ key }) => `groups/${key}` === route.rest) ?? facets[0])}
    {#if facet}
      <section class="card">
        <label class="row">
          Group the test notes by
          <select
            translate="no"
            value={facet.key}
            onchange={({ currentTarget }) => go('Results', `groups/${currentTarget.value}`)}
          >
            {#each facets as { key, name } (key)}<option value={key}>{name}</option>{/each}
          </select>
        </label>
        <Loaded promise={callProject((project) => project.review.groups(id, facet.key))}>
          {#snippet children(groups)}<GroupScores name={facet.name} {groups} />{/snippet}
        </Loaded>
      </section>
    {:else}
      <EmptyState
        title="Nothing to group the notes by"
        text="Import notes with a column such as site, sex or age to see whether the model serves each group alike."
      />
    {/if}
  {/snippet}
</OnTestNotes>
