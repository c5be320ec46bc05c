<script lang="ts">
  import { count } from '../../../count.ts';
  import MeasureTable from '../measure-table.svelte';
  import { measures, type ScoreProps } from './scores.ts';

  const { scores, isBaseline, noun = 'note' }: ScoreProps & { noun?: string } = $props();
  const columns = $derived([
    ...(isBaseline ? [] : [{ title: 'This model', of: scores.model }]),
    ...(scores.unblended ? [{ title: 'Transformer alone', of: scores.unblended }] : []),
    { title: 'Baseline', of: scores.baseline },
  ]);
</script>

<MeasureTable
  titles={columns.map(({ title }) => title)}
  measures={measures(columns.map(({ of }) => of))}
  scoredOn={count(scores.model.n, `test ${noun}`)}
/>
