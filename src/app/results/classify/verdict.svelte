<script lang="ts">
  import { count } from '../../../count.ts';
  import { percent, whole } from '../../format.ts';
  import { compareRanges, outOf } from '../words.ts';
  import { countCorrect, type ScoreProps } from './scores.ts';

  interface Props extends ScoreProps {
    multiLabel?: boolean;
    zeroShot?: boolean;
    /** What the model gives, and to what. */
    nouns?: readonly [answer: string, item: string];
  }

  const {
    scores,
    isBaseline,
    multiLabel = false,
    zeroShot = false,
    nouns = ['label', 'note'],
  }: Props = $props();
  const [answer, item] = $derived(nouns);
  const { model, baseline } = $derived(scores);
  const { low, high } = $derived(model.intervals.accuracy);
  const present = $derived(Object.entries(model.perLabel).filter(([, { support }]) => support > 0));
  const total = (of: 'correct' | 'support' | 'predicted'): number =>
    Object.values(model.perLabel).reduce((sum, row) => sum + row[of], 0);
  const commonest = $derived(Math.max(...present.map(([, { support }]) => support)));
  const [weakest] = $derived(
    present
      .filter(([, { recall }]) => recall < 1)
      .sort(([, a], [, b]) => b.support - b.correct - (a.support - a.correct)),
  );
</script>

<section class="card">
  <h2 class="headline">
    Gave {multiLabel ? 'exactly the right labels' : `the right ${answer}`} to {whole(
      countCorrect(model),
    )} of
    {count(model.n, `unseen ${item}`)}
  </h2>
  <p>
    That is {percent(model.accuracy)}. On more {item}s like these, expect between {percent(low)} and
    {percent(high)}.
    {#if multiLabel}
      It found {outOf({ right: total('correct'), n: total('support') })} labels, and wrongly added
      {whole(total('predicted') - total('correct'))}.
    {:else}
      Always giving the commonest {answer} would get {percent(commonest / model.n)}.
    {/if}
  </p>
  {#if weakest}
    {const [label, { correct, support }] = $derived(weakest)}
    <p>It missed “{label}” most often, finding {outOf({ right: correct, n: support })}.</p>
  {/if}
  <p>
    {#if isBaseline}
      This model is the baseline: it only counts words.
    {:else}
      The baseline, which {zeroShot
        ? 'has learned nothing and only searches for the label words'
        : 'only counts words'}, got {whole(countCorrect(baseline))} right ({percent(
        baseline.accuracy,
      )}).
      {compareRanges(model.intervals.accuracy, baseline.intervals.accuracy, 'baseline')}
    {/if}
  </p>
  {#if scores.unblended}
    <p>
      This model blends a transformer with the baseline. The transformer alone got
      {whole(countCorrect(scores.unblended))} right.
    </p>
  {/if}
</section>
