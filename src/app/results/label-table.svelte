<script lang="ts">
  import ScrollRegion from '../ui/scroll-region.svelte';
  import Score from './score.svelte';
  import type { ScoreProps } from './scores.ts';

  const { scores, isBaseline }: ScoreProps = $props();
  const baseline = $derived(new Map(Object.entries(scores.baseline.perLabel)));
</script>

<section class="card">
  <h2>Label by label</h2>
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
        {#each Object.entries(scores.model.perLabel) as [label, row] (label)}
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
</section>
