<script lang="ts">
  import { count } from '../../../count.ts';
  import { LEAST_CONFIRMED, PHRASE_CLASSIFIERS } from '../../../phrases/classifiers/methods.ts';
  import { duration } from '../../format.ts';
  import Score from '../../results/score.svelte';
  import EmptyState from '../../ui/empty-state.svelte';
  import RangeBar from '../../ui/range-bar.svelte';
  import type { Reviewer } from './reviewer.svelte.ts';
  import { confirmedIn } from './worklist.ts';

  const { reviewer }: { reviewer: Reviewer } = $props();
  const { comparison, categoriser } = $derived(reviewer.settings);
  const confirmed = $derived(confirmedIn(reviewer.decisions));
  const inUse = $derived(categoriser?.method ?? 'similarity');
</script>

{#if !comparison}
  <EmptyState
    title="Which way of suggesting a category is best?"
    text={confirmed < LEAST_CONFIRMED
      ? `Confirm ${LEAST_CONFIRMED} phrases first, so that some can be held out; you have ${confirmed}.`
      : 'Five small networks and a tuned model learn from two thirds of the phrases that you confirmed, and are scored on the rest.'}
  >
    <button
      class="primary"
      disabled={confirmed < LEAST_CONFIRMED}
      onclick={() => reviewer.compare()}
    >
      Compare classifiers
    </button>
  </EmptyState>
{:else}
  {const plain = $derived(comparison.rows[0])}
  {const best = $derived(
    comparison.rows.reduce((a, b) => (b.macroF1.value > a.macroF1.value ? b : a)),
  )}
  <section class="card">
    <div class="row spread">
      <h2 class="headline">
        {PHRASE_CLASSIFIERS[best.method]} did best{best !== plain &&
        best.macroF1.low <= plain.macroF1.high
          ? ', but its lead over the nearest phrase may be chance'
          : ''}
      </h2>
      <button disabled={confirmed < LEAST_CONFIRMED} onclick={() => reviewer.compare()}>
        Compare again
      </button>
    </div>
    <table aria-label="Phrase classifiers">
      <thead>
        <tr>
          <th>Classifier</th><th>Accuracy</th><th colspan="2">Macro F1</th><th>Took</th><th>
            Suggestions
          </th>
        </tr>
      </thead>
      <tbody>
        {#each comparison.rows as { method, accuracy, macroF1, seconds } (method)}
          {const title = $derived(PHRASE_CLASSIFIERS[method])}
          <tr>
            <th scope="row">{title}</th>
            <Score value={accuracy.value} interval={accuracy} />
            <Score value={macroF1.value} interval={macroF1} />
            <td><RangeBar {...macroF1} mark={plain.macroF1.value} /></td>
            <td>{duration(seconds)}</td>
            <td>
              <button
                class="chip"
                aria-pressed={method === inUse}
                aria-label="{method === inUse ? 'In use' : 'Use'}: {title}"
                onclick={() => reviewer.categoriseBy(method)}
              >
                {method === inUse ? 'In use' : 'Use'}
              </button>
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
    <p class="hint">
      Scored on {comparison.heldOut} of {count(comparison.confirmed, 'confirmed phrase')}, held out
      from training. Brackets give 95% intervals.
      {#if categoriser}
        The one in use learned from {count(categoriser.confirmed, 'confirmed phrase')}; choose it
        again to teach it later ones.
      {/if}
    </p>
  </section>
{/if}

<style>
  tbody :global(:is(th, td)) {
    padding-block: 0.25rem;
  }
</style>
