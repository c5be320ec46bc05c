<script lang="ts">
  import type { Measure } from '../tasks/views.ts';
  import ScrollRegion from '../ui/scroll-region.svelte';
  import Score from './score.svelte';

  interface Props {
    /** One for each of a measure's values. */
    titles: readonly string[];
    measures: readonly Measure[];
    /** As in "40 test notes". */
    scoredOn: string;
  }

  const { titles, measures, scoredOn }: Props = $props();
</script>

<div class="card">
  <ScrollRegion label="Scores">
    <table>
      <thead>
        <tr>
          <th>Score</th>
          {#each titles as title (title)}<th>{title}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each measures as { name, meaning, values } (name)}
          <tr>
            <th scope="row">{name} <span class="hint">{meaning}</span></th>
            {#each values as score, index (index)}<Score {...score} />{/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </ScrollRegion>
  <p class="hint">On {scoredOn}. 1 is perfect; brackets give 95% intervals.</p>
</div>

<style>
  tbody th {
    padding-block: 0.3rem;
    line-height: 1.25;
  }

  span {
    display: block;
  }
</style>
