<script lang="ts">
  import type { LengthBand } from '../../../tasks/classify/types.ts';
  import { bandName } from '../../../tasks/triage/wording.ts';
  import { whole } from '../../format.ts';
  import { countCorrect } from '../../results/classify/scores.ts';
  import Score from '../../results/score.svelte';
  import ScrollRegion from '../../ui/scroll-region.svelte';

  const { bands, isBaseline }: { bands: readonly LengthBand[]; isBaseline: boolean } = $props();
</script>

<section class="card">
  <h2>By length of history</h2>
  <ScrollRegion label="Scores by length">
    <table>
      <thead>
        <tr>
          <th>Tokens</th><th>Right</th><th>Accuracy</th><th>Macro F1</th>
          {#if !isBaseline}<th>Baseline F1</th>{/if}
        </tr>
      </thead>
      <tbody>
        {#each bands as band (band.from)}
          {const { model, baseline } = $derived(band)}
          <tr>
            <th scope="row">{bandName(band)}</th>
            <td>{whole(countCorrect(model))} of {whole(model.n)}</td>
            <Score value={model.accuracy} interval={model.intervals.accuracy} />
            <Score value={model.macroF1} interval={model.intervals.macroF1} />
            {#if !isBaseline}<Score
                value={baseline.macroF1}
                interval={baseline.intervals.macroF1}
              />{/if}
          </tr>
        {/each}
      </tbody>
    </table>
  </ScrollRegion>
  <p class="hint">A token is a word or a piece of one.</p>
</section>
