<!-- @component The open case on the map of the training cases, and its nearest neighbours. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { placeAmong } from '../../analysis/map.ts';
  import { callProject } from '../connection.ts';
  import { Job } from '../job.svelte.ts';
  import Dialog from '../ui/dialog.svelte';
  import JobStatus from '../ui/job-status.svelte';
  import Loaded from '../ui/loaded.svelte';
  import { colourOf } from '../ui/palette.ts';
  import PointMap from '../ui/point-map/point-map.svelte';
  import { pointAt } from '../ui/point-map/view.ts';
  import Swatch from '../ui/swatch.svelte';
  import type { Desk } from './desk.svelte.ts';
  import type { CaseMap } from './service/similar-service.ts';
  import Timeline from './timeline.svelte';

  const { desk }: { desk: Desk } = $props();
  const { teams, run } = $derived(desk);
  const neighbours = $derived(desk.explanation?.neighbours ?? []);
  const job = new Job('project');
  let map = $state.raw<CaseMap>();
  /** The index of the past case that is being read. */
  let reading = $state<number>();

  function draw(): void {
    void job.run(async (report) => {
      map = await callProject(({ similar }) => similar.map(run.id, report));
    });
  }

  onMount(draw);
</script>

{#if !map}
  <div class="waiting">
    <JobStatus {job} />
    {#if !job.running}<button onclick={draw}>Draw the map</button>{/if}
  </div>
{:else if map.teams.length === 0}
  <p class="waiting muted">
    This model came without the cases that it learned from. Train one in this project to see them.
  </p>
{:else}
  {const { points, numbers, teams: ofPoints } = $derived(map)}
  <div class="similar">
    <PointMap
      label="A map of the {ofPoints.length} training cases, on which similar ones lie together. The list after it gives the nearest to this referral."
      {points}
      groups={ofPoints.map((team) => teams.indexOf(team))}
      colours={teams.map((team) => colourOf(team, teams))}
      describe={(index) => ofPoints[index]}
      onpick={(index) => (reading = index)}
    >
      {#snippet overlay(place)}
        {#if neighbours.length > 0}
          {const [x, y] = $derived(place(placeAmong(neighbours, points)))}
          {#each neighbours as { index } (index)}
            {const [x2, y2] = $derived(place(pointAt(points, index)))}
            <line x1={x} y1={y} {x2} {y2} />
            <circle cx={x2} cy={y2} r="5.5" style:fill={colourOf(ofPoints[index], teams)} />
          {/each}
          <path d="M{x} {y - 9}l9 9-9 9-9-9z" />
        {/if}
      {/snippet}
    </PointMap>
    <ul class="legend hint" aria-label="Key to the map" translate="no">
      <li class="own"><span aria-hidden="true">◆</span> This referral</li>
      {#each teams as label (label)}<li><Swatch {label} labels={teams} /> {label}</li>{/each}
    </ul>
    <ol aria-label="Most similar past cases" translate="no">
      {#each neighbours as { index, team, name, opening, similarity } (index)}
        <li>
          <button class="entry" onclick={() => (reading = index)}>
            <span class="line">
              <Swatch label={team} labels={teams} />
              <strong>{team}</strong>
              <span class="hint">{name} · similarity {similarity.toFixed(2)}</span>
            </span>
            <span class="hint clipped">{opening}</span>
          </button>
        </li>
      {/each}
    </ol>
  </div>
  {#if reading !== undefined}
    {const number = $derived(numbers[reading])}
    <Dialog
      title="Accepted by {ofPoints[reading]}"
      onclose={() => (reading = undefined)}
      width="44rem"
    >
      <Loaded promise={callProject(({ queue }) => queue.open(number))}>
        {#snippet children(open)}<div class="past"><Timeline {open} {teams} /></div>{/snippet}
      </Loaded>
      <div class="row actions"><button onclick={() => (reading = undefined)}>Close</button></div>
    </Dialog>
  {/if}
{/if}

<style>
  .waiting {
    padding: 1.1rem;
  }

  .similar {
    display: grid;
    grid-template: minmax(13rem, 1fr) auto auto / minmax(0, 1fr);
    overflow-y: auto;
  }

  line {
    stroke: var(--muted);
  }

  circle {
    stroke: var(--text);
    stroke-width: 1.5;
  }

  path {
    fill: var(--text);
    stroke: var(--card);
    stroke-width: 2;
  }

  .legend {
    display: flex;
    flex-wrap: wrap;
    gap: 0 0.9rem;
    padding: 0.2rem 1.1rem 0.4rem;
    font-size: 0.8rem;
  }

  .own {
    color: var(--text);
    font-weight: 600;
  }

  ol button {
    display: grid;
    padding: 0.25rem 1.1rem;
    border-top: 1px solid var(--line);
    border-radius: 0;
    line-height: 1.3;
  }

  .line {
    display: flex;
    align-items: baseline;
    gap: 0.4rem;
  }

  strong {
    flex: 1;
    font-size: 0.93rem;
  }

  .past {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    max-height: 65vh;
    margin-inline: -1.1rem;
  }
</style>
