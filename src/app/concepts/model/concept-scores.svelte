<script lang="ts">
  import { count } from '../../../count.ts';
  import { callProject } from '../../connection.ts';
  import { decimal, percent, whole } from '../../format.ts';
  import { Latest } from '../../latest.svelte.ts';
  import LabelTable from '../../results/label-table.svelte';
  import MeasureTable from '../../results/measure-table.svelte';
  import { compareRanges } from '../../results/words.ts';
  import { link } from '../../route.svelte.ts';
  import type { RunProps } from '../../tasks/views.ts';
  import { measures } from './measures.ts';

  const { run }: RunProps<'concepts'> = $props();
  const { bases, report } = $derived(run.summary);
  const overlap = new Latest(() => {
    const { id } = run;
    return callProject(({ conceptModel }) => conceptModel.overlapByType(id));
  });
</script>

{#if report.scores}
  {const { model } = $derived(report.scores)}
  {const rival = $derived(bases.length > 0 ? report.scores.baseline : undefined)}
  {const { correct, support, predicted, precision } = $derived(model.strict)}
  {const inPart = $derived(model.overlap.correct - correct)}
  <div class="split even">
    <section class="card">
      <h2 class="headline">
        Found {whole(correct)} of {count(support, 'concept')} exactly, in {count(
          model.n,
          'unseen note',
        )}
      </h2>
      <p>
        {#if inPart > 0}It found {whole(inPart)} more with a different first or last word.{/if}
        {#if predicted > 0}
          Of its {count(predicted, 'mark')}, {percent(precision)} were exactly right.
        {:else}
          It marked nothing; check more notes, and train again.
        {/if}
      </p>
      {#if rival}
        <p>
          A dictionary of the phrases marked in the training notes found {whole(
            rival.strict.correct,
          )}, for an F1 of {decimal(rival.microF1)} against the model’s {decimal(model.microF1)}.
          {compareRanges(model.strict.intervals.f1, rival.strict.intervals.f1, 'dictionary')}
        </p>
      {:else if bases.length === 0}
        <p>This model is the dictionary: it only looks for the phrases that were marked.</p>
      {/if}
      <p class="muted">
        The scores do not cover negation or codes.
        {#if correct < Math.max(support, predicted)}
          <a href={link('Results', 'errors')}>Read the errors</a>
        {/if}
      </p>
    </section>
    <MeasureTable
      titles={rival ? ['This model', 'Dictionary'] : ['This model']}
      measures={measures(rival ? [model, rival] : [model])}
      scoredOn={count(model.n, 'test note')}
    />
  </div>
  <LabelTable
    perLabel={model.perLabel}
    others={[
      ...(overlap.value && !overlap.pending ? [{ title: 'Overlap', perLabel: overlap.value }] : []),
      ...(rival
        ? [{ title: 'Dictionary', perLabel: new Map(Object.entries(rival.perLabel)) }]
        : []),
    ]}
    noun="Type"
  />
{/if}
