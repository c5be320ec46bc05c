<script lang="ts">
  import LabelTable from '../label-table.svelte';
  import type { ScoreProps } from './scores.ts';

  const { scores, isBaseline }: ScoreProps = $props();
</script>

<LabelTable
  perLabel={scores.model.perLabel}
  rival={isBaseline ? undefined : { title: 'Baseline', perLabel: scores.baseline.perLabel }}
/>
