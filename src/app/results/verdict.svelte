<script lang="ts">
  import { count } from '../../count.ts';
  import { percent } from '../format.ts';
  import { compare, countCorrect, type ScoreProps } from './scores.ts';

  const { scores, isBaseline }: ScoreProps = $props();
  const { model, baseline } = $derived(scores);
  const { low, high } = $derived(model.intervals.accuracy);
</script>

<section class="card">
  <h2 class="headline">
    Gave the right label to {countCorrect(model).toLocaleString('en')} of {count(
      model.n,
      'unseen note',
    )}
  </h2>
  <p>
    That is {percent(model.accuracy)}. On more notes like these, expect between {percent(low)} and
    {percent(high)}.
  </p>
  {#if isBaseline}
    <p>This model is the baseline: it only counts words.</p>
  {:else}
    <p>
      The baseline, which only counts words, got {countCorrect(baseline).toLocaleString('en')} right ({percent(
        baseline.accuracy,
      )}).
      {compare(model, baseline)}
    </p>
  {/if}
  {#if scores.unblended}
    <p>
      This model blends a transformer with the baseline. The transformer alone got
      {countCorrect(scores.unblended).toLocaleString('en')} right.
    </p>
  {/if}
</section>
