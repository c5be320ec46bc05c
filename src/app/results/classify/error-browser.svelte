<script lang="ts">
  import { count } from '../../../count.ts';
  import type { Answer } from '../../../review/answers.ts';
  import type { Counts } from '../../../review/mix-ups.ts';
  import type { Listed } from '../review-service.ts';
  import CellNotes from './cell-notes.svelte';
  import type { Cell } from './cell.ts';
  import ConfusionMatrix from './confusion-matrix.svelte';
  import OutcomeTable from './outcome-table.svelte';
  import { commonestError } from './sentences.ts';

  interface Props {
    labels: readonly string[];
    counts: Counts;
    noun: string;
    /** Absent for a saved model, whose cells open nothing. */
    answers?: readonly Listed<Answer>[];
  }

  const { labels, counts, noun, answers }: Props = $props();
  const wrong = $derived(answers?.filter(({ right }) => !right).length);
  let cell = $state.raw<Cell>();
  const onopen = $derived(answers && ((chosen: Cell) => (cell = chosen)));
</script>

<section class="card">
  <div class="row spread">
    <h2 class="headline">{commonestError(counts, noun)}</h2>
    {#if wrong}
      <button onclick={() => (cell = { title: 'Answered wrongly', covers: ({ right }) => !right })}>
        Read {wrong > 1 ? `all ${count(wrong, 'error')}` : 'the error'}
      </button>
    {/if}
  </div>
  {#if counts.confusion}
    <ConfusionMatrix confusion={counts.confusion} {noun} {onopen} />
  {:else}
    <OutcomeTable rows={counts.byLabel} {onopen} />
  {/if}
</section>

{#if cell && answers}
  <CellNotes
    title={cell.title}
    {noun}
    {labels}
    answers={answers.filter(cell.covers)}
    onclose={() => (cell = undefined)}
  />
{/if}

<style>
  h2 {
    flex: 1;
  }
</style>
