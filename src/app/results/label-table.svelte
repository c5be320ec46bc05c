<script lang="ts">
  import type { LabelScores } from '../../train/metrics.ts';
  import ScrollRegion from '../ui/scroll-region.svelte';
  import Score from './score.svelte';

  const MOST_UNFOLDED = 12;

  interface Props {
    perLabel: Record<string, LabelScores>;
    /** Each gives a further column of F1. */
    others?: readonly { title: string; perLabel: ReadonlyMap<string, LabelScores> }[];
    noun?: string;
  }

  const { perLabel, others = [], noun = 'Label' }: Props = $props();
  const rows = $derived(Object.entries(perLabel));
</script>

<details class="card" open={rows.length <= MOST_UNFOLDED}>
  <summary>{noun} by {noun.toLowerCase()}</summary>
  <ScrollRegion label="Scores by {noun.toLowerCase()}">
    <table>
      <thead>
        <tr>
          <th>{noun}</th>
          <th>Found</th>
          <th>Right when chosen</th>
          <th>Recall</th>
          <th>Precision</th>
          <th>F1</th>
          {#each others as { title } (title)}<th>{title} F1</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each rows as [label, row] (label)}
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
            {#each others as { title, perLabel } (title)}
              {const other = $derived(perLabel.get(label))}
              <Score value={other?.f1} interval={other?.intervals.f1} />
            {/each}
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
