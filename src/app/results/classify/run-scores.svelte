<script lang="ts">
  import type { ClassTask } from '../../../tasks/classify/types.ts';
  import type { RunProps } from '../../tasks/views.ts';
  import Highlights from './highlights.svelte';
  import ClassTable from './class-table.svelte';
  import ScoreTable from './score-table.svelte';
  import Verdict from './verdict.svelte';

  const { run }: RunProps<ClassTask> = $props();
  const { report, bases, multiLabel, options } = $derived(run.summary);
  const isBaseline = $derived(bases.length === 0);
</script>

{#if report.scores}
  <div class="split even">
    <Verdict scores={report.scores} {isBaseline} {multiLabel} zeroShot={options.shots === 0} />
    <ScoreTable scores={report.scores} {isBaseline} />
  </div>
  <Highlights {run} />
  <ClassTable scores={report.scores} {isBaseline} />
{/if}
