<script lang="ts">
  import { count } from '../../count.ts';
  import { exactCount } from '../../tasks/qa/description.ts';
  import { decimal, whole } from '../format.ts';
  import MeasureTable from '../results/measure-table.svelte';
  import { compareRanges } from '../results/words.ts';
  import { link } from '../route.svelte.ts';
  import type { RunProps } from '../tasks/views.ts';
  import { measures } from './measures.ts';

  const { run }: RunProps<'qa'> = $props();
  const { bases, report } = $derived(run.summary);
</script>

{#if report.scores}
  {const { model } = $derived(report.scores)}
  {const rival = $derived(bases.length > 0 ? report.scores.baseline : undefined)}
  <div class="split even">
    <section class="card">
      <h2 class="headline">
        Answered {exactCount(model)} of {count(model.n, 'question')} exactly, on
        {count(model.documents, 'unseen note')}
      </h2>
      {#if model.answerable && model.unanswerable}
        <p>
          It gave {exactCount(model.answerable)} of the {count(
            model.answerable.n,
            'marked answer',
          )}, and rightly gave none for {exactCount(model.unanswerable)} of the other {whole(
            model.unanswerable.n,
          )}.
        </p>
      {/if}
      <p>
        {#if rival}
          The baseline, which picks the sentence most like the question, has an F1 of
          {decimal(rival.f1)} against the model’s {decimal(model.f1)}.
          {compareRanges(model.intervals.f1, rival.intervals.f1, 'baseline')}
        {:else}
          This model is the baseline: it picks the sentence most like the question.
        {/if}
      </p>
      <p><a href={link('Results', 'answers')}>Read the answers</a></p>
    </section>
    <MeasureTable
      titles={rival ? ['This model', 'Baseline'] : ['This model']}
      measures={measures(rival ? [model, rival] : [model])}
      scoredOn={count(model.n, 'test question')}
    />
  </div>
{/if}
