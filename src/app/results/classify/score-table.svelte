<script lang="ts">
  import { count } from '../../../count.ts';
  import ScrollRegion from '../../ui/scroll-region.svelte';
  import Score from '../score.svelte';
  import { measures, type ScoreProps } from './scores.ts';

  const { scores, isBaseline, noun = 'note' }: ScoreProps & { noun?: string } = $props();
  const columns = $derived([
    ...(isBaseline ? [] : [{ title: 'This model', of: scores.model }]),
    ...(scores.unblended ? [{ title: 'Transformer alone', of: scores.unblended }] : []),
    { title: 'Baseline', of: scores.baseline },
  ]);
</script>

<div class="card">
  <ScrollRegion label="Scores">
    <table>
      <thead>
        <tr>
          <th>Score</th>
          {#each columns as { title } (title)}<th>{title}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each measures(columns.map(({ of }) => of)) as { name, meaning, values } (name)}
          <tr>
            <th scope="row">{name} <span class="hint">{meaning}</span></th>
            {#each values as score, index (index)}<Score {...score} />{/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </ScrollRegion>
  <p class="hint">
    On {count(scores.model.n, `test ${noun}`)}. 1 is perfect; brackets give 95% intervals.
  </p>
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
