<!-- @component The map, between its key and the notes that are chosen on it. -->
<script lang="ts">
  import { count } from '../../count.ts';
  import { LIST_PAGE } from '../../store/records.ts';
  import { callProject } from '../connection.ts';
  import { isBusy } from '../job.svelte.ts';
  import { Latest } from '../latest.svelte.ts';
  import Failure from '../ui/failure.svelte';
  import JobStatus from '../ui/job-status.svelte';
  import { PagedList } from '../ui/list/paged-list.svelte.ts';
  import PointMap from '../ui/point-map/point-map.svelte';
  import { pointAt } from '../ui/point-map/view.ts';
  import { PRIVATE_TEXT } from '../ui/private-text.ts';
  import ChosenNotes from './chosen-notes.svelte';
  import { coloursOf } from './colours.ts';
  import type { NoteMap } from './explore-service.ts';
  import { explorer } from './explorer.svelte.ts';
  import GroupNames from './group-names.svelte';
  import MapKey from './map-key.svelte';

  const { map, columns }: { map: NoteMap; columns: readonly string[] } = $props();
  const { choice } = $derived(explorer);
  const column = $derived(Math.max(0, columns.indexOf(explorer.column ?? '')));
  const positions = $derived(choice?.indices.map((index) => map.positions[index]) ?? []);
  const list = $derived(listOf(positions));
  const found = new Latest(() => {
    const asked = [column, map.positions] as const;
    return callProject(({ explore }) => explore.colouring(...asked));
  });
  const colouring = $derived(found.value);
  const colours = $derived(colouring ? coloursOf(colouring) : []);
  let query = $state('');

  function listOf(all: readonly number[]): PagedList {
    return new PagedList(
      (start) => callProject(({ explore }) => explore.rows(all.slice(start, start + LIST_PAGE))),
      all.length,
    );
  }

  /** A note among those chosen is only opened, so that they stay chosen. */
  function pick(index: number): void {
    const place = choice?.indices.indexOf(index) ?? -1;
    if (place >= 0) list.chosen = place;
    else explorer.choice = { how: 'chosen', indices: [index] };
  }

  function search(event: SubmitEvent): void {
    event.preventDefault();
    if (query.trim() && !isBusy()) void explorer.search(query, 'nearest to your search');
  }
</script>

<div class="explorer">
  <section class="side" aria-label="Colours">
    <label>
      <span class="hint">Colour by</span>
      <select translate="no" bind:value={() => column, (i) => (explorer.column = columns[i])}>
        {#each columns as name, i (i)}<option value={i}>{name}</option>{/each}
      </select>
    </label>
    <Failure error={found.error} />
    {#if colouring}<MapKey {colouring} {colours} />{/if}
  </section>
  <div class="map" translate="no">
    {#if colouring}
      {const own = $derived(colouring)}
      <PointMap
        label="A map of {count(
          map.positions.length,
          'note',
        )}, on which similar ones lie together. The key before it and the search after it list them."
        points={map.points}
        groups={own.groups}
        {colours}
        describe={(index) => own.names[own.groups[index]]}
        chosen={positions.length > 1 ? choice?.indices : undefined}
        onpick={pick}
        onselect={(indices) => (explorer.choice = { how: 'chosen', indices })}
      >
        {#snippet overlay(place)}
          {#if !own.ordered}<GroupNames points={map.points} colouring={own} {place} />{/if}
          {#if choice && positions.length > 0}
            {const [cx, cy] = $derived(place(pointAt(map.points, choice.indices[list.chosen])))}
            <circle {cx} {cy} r="8" />
          {/if}
        {/snippet}
      </PointMap>
    {/if}
  </div>
  <section class="side" aria-label="Notes">
    <form role="search" onsubmit={search}>
      <label>
        <span class="hint">Search by meaning</span>
        <input type="search" {...PRIVATE_TEXT} bind:value={query} />
      </label>
      <button aria-disabled={isBusy()}>Search</button>
    </form>
    <JobStatus job={explorer.searching} />
    {#if choice}
      <ChosenNotes how={choice.how} {positions} {list} />
    {:else}
      <p class="muted">
        Each dot is a note. Click one to read it. To choose several, search, click a name in the
        key, or hold Shift and draw round them.
      </p>
      <p class="hint">Near dots are alike. The distance between far ones means little.</p>
    {/if}
  </section>
</div>

<style>
  .explorer {
    display: grid;
    grid-template: max(30rem, 100vh - 14.5rem) / 14.5rem minmax(0, 1fr) 23rem;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--card);

    @media (width < 64rem) {
      grid-template: fit-content(16rem) 26rem 34rem / minmax(0, 1fr);
    }
  }

  .side {
    display: flex;
    flex-direction: column;
    gap: 0.55rem;
    min-height: 0;
    padding: 0.6rem 0.9rem 0.9rem;
  }

  .map {
    border-inline: 1px solid var(--line);
  }

  label span {
    display: block;
    margin-bottom: 0.25rem;
  }

  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: end;
    gap: 0.5rem;
  }

  form button {
    height: 2.5rem;
  }

  circle {
    fill: none;
    stroke: var(--text);
    stroke-width: 2;
  }
</style>
