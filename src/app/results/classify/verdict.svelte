<script lang="ts">
  import { count } from '../../../count.ts';
  import { percent } from '../../format.ts';
  import { outOf, whole } from '../words.ts';
  import { compare, countCorrect, type ScoreProps } from './scores.ts';

  const { scores, isBaseline, multiLabel }: ScoreProps & { multiLabel: boolean } = $props();
  const { model, baseline } = $derived(scores);
  const { low, high } = $derived(model.intervals.accuracy);
  const present = $derived(Object.entries(model.perLabel).filter(([, { support }]) => support > 0));
  const total = (of: 'correct' | 'support' | 'predicted'): number =>
    Object.values(model.perLabel).reduce((sum, row) => sum + row[of], 0);
  const commonest = $derived(Math.max(...present.map(([, { support }]) => support)));
  /** By the top of its interval, so that a label with a single note is not singled out. */
  const [weakest] = $derived(
    present
      .filter(([, { recall }]) => recall < 1)
      .sort(([, a], [, b]) => a.intervals.recall.high - b.intervals.recall.high),
  );
</script>

<section class="card">
  <h2 class="headline">
    Gave {multiLabel ? 'exactly the right labels' : 'the right label'} to {whole(
      countCorrect(model),
    )} of
    {count(model.n, 'unseen note')}
  </h2>
  <p>
    That is {percent(model.accuracy)}. On more notes like these, expect between {percent(low)} and
    {percent(high)}.
    {#if multiLabel}
      It found {outOf({ right: total('correct'), n: total('support') })} labels, and wrongly added
      {whole(total('predicted') - total('correct'))}.
    {:else}
      Always giving the commonest label would get {percent(commonest / model.n)}.
    {/if}
  </p>
  {#if weakest}
    {const [label, { correct, support }] = $derived(weakest)}
    <p>It was weakest on “{label}”, where it found {outOf({ right: correct, n: support })}.</p>
  {/if}
  <p>
    {#if isBaseline}
      This model is the baseline: it only counts words.
    {:else}
      The baseline, which only counts words, got {whole(countCorrect(baseline))} right ({percent(
        baseline.accuracy,
      )}).
      {compare(model, baseline)}
    {/if}
  </p>
  {#if scores.unblended}
    <p>
      This model blends a transformer with the baseline. The transformer alone got
      {whole(countCorrect(scores.unblended))} right.
    </p>
  {/if}
</section>
