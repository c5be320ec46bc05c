<script lang="ts">
  import { count } from '../../../count.ts';
  import type { SpanScores } from '../../../train/span-scores.ts';
  import { decimal, percent, whole } from '../../format.ts';
  import LabelTable from '../../results/label-table.svelte';
  import MeasureTable from '../../results/measure-table.svelte';
  import { compareRanges } from '../../results/words.ts';
  import { link } from '../../route.svelte.ts';
  import type { RunProps } from '../../tasks/views.ts';
  import { measures } from './measures.ts';

  const { run }: RunProps<'relations'> = $props();
  const { bases, report } = $derived(run.summary);
</script>

{#snippet table(noun: string, own: SpanScores, rival?: SpanScores)}
  <LabelTable
    {noun}
    perLabel={own.perLabel}
    others={rival && [{ title: 'Baseline', perLabel: new Map(Object.entries(rival.perLabel)) }]}
  />
{/snippet}

{#if report.scores}
  {const { kind, model } = $derived(report.scores)}
  {const { links, concepts } = $derived(model)}
  {const { correct, support, predicted, precision } = $derived(links.strict)}
  {const rival = $derived(bases.length > 0 ? report.scores.baseline : undefined)}
  {const noun = $derived(kind === 'pairs' ? 'pair' : 'note')}
  {const method = $derived(
    kind === 'pairs' ? 'counts words' : 'looks for the marked phrases and links the nearest',
  )}
  <div class="split even">
    <section class="card">
      <h2 class="headline">
        Found {whole(correct)} of {count(support, 'link')} exactly, in
        {count(links.n, `unseen ${noun}`)}
      </h2>
      <p>
        {#if predicted > 0}
          Of its {count(predicted, 'link')}, {percent(precision)} were exactly right.
        {:else}
          It linked nothing; mark more notes, and train again.
        {/if}
        {#if concepts}
          It found {whole(concepts.strict.correct)} of
          {count(concepts.strict.support, kind === 'events' ? 'event' : 'concept')}.
        {/if}
      </p>
      {#if rival}
        <p>
          The baseline, which {method}, has an F1 of {decimal(rival.links.microF1)} against the model’s
          {decimal(links.microF1)}.
          {compareRanges(links.strict.intervals.f1, rival.links.strict.intervals.f1, 'baseline')}
        </p>
      {:else if bases.length === 0}
        <p>This model is the baseline: it only {method}.</p>
      {/if}
      <p><a href={link('Results', 'errors')}>Read the errors</a></p>
    </section>
    <MeasureTable
      titles={rival ? ['This model', 'Baseline'] : ['This model']}
      measures={measures(rival ? [model, rival] : [model])}
      scoredOn={count(links.n, `test ${noun}`)}
    />
  </div>
  {@render table('Link', links, rival?.links)}
  {#if concepts}{@render table('Type', concepts, rival?.concepts)}{/if}
{/if}
