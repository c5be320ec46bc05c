<script lang="ts">
  import ScrollRegion from '../../ui/scroll-region.svelte';
  import Score from '../score.svelte';
  import type { ScoreProps } from './scores.ts';

  const MOST_UNFOLDED = 12;

  const { scores, isBaseline }: ScoreProps = $props();
  const rows = $derived(Object.entries(scores.model.perLabel));
  const baseline = $derived(new Map(Object.entries(scores.baseline.perLabel)));
</script>

<details class="card" open={rows.length <= MOST_UNFOLDED}>
  <summary>Label by label</summary>
  <ScrollRegion label="Scores by label">
    <table>
      <thead>
        <tr>
          <th>Label</th>
          <th>Found</th>
          <th>Right when chosen</th>
          <th>Recall</th>
          <th>Precision</th>
          <th>F1</th>
          {#if !isBaseline}<th>Baseline F1</th>{/if}
        </tr>
      </thead>
      <tbody>
        {#each rows as [label, row] (label)}
          {const other = $derived(baseline.get(label))}
          <tr>
            <th scope="row">{label}</th>
            <td>{row.support > 0 ? `${row.correct} of ${row.support}` : 'None to find'}</td>
            <td>{row.predicted > 0 ? `${row.correct} of ${row.predicted}` : 'Never chosen'}</td>
            <Score
              value={row.support > 0 ? row.recall : undefined}
              interval={row.intervals.recall}
            />
            <Score
              value={row.predicted > 0 ? row.precision : undefined}
              interval={row.intervals.precision}
            />
            <Score value={row.f1} interval={row.intervals.f1} />
            {#if !isBaseline}<Score value={other?.f1} interval={other?.intervals.f1} />{/if}
          </tr>
        {/each}
      </tbody>
    </table>
  </ScrollRegion>
</details>

<style>
  details {
    display: block;
  }

  td {
    white-space: nowrap;
  }

  table {
    margin-top: 0.5rem;
  }
</style>
