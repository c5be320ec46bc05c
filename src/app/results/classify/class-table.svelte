<script lang="ts">
  import LabelTable from '../label-table.svelte';
  import type { ScoreProps } from './scores.ts';

  const { scores, isBaseline }: ScoreProps = $props();
  const perLabel = $derived(new Map(Object.entries(scores.baseline.perLabel)));
</script>

<LabelTable
  perLabel={scores.model.perLabel}
  others={isBaseline ? [] : [{ title: 'Baseline', perLabel }]}
/>
