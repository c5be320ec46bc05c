<script lang="ts">
  import type { SavedRun } from '../../store/records.ts';
  import { resultsViewsOf } from '../tasks/registry.ts';
  import { runs } from './runs.svelte.ts';
  import { dateOf } from './words.ts';

  interface Props {
    label?: string;
    among?: readonly SavedRun[];
    value?: string;
    onpick?: (id: string) => void;
  }

  const {
    label = 'Run',
    among = runs.all,
    value = runs.current?.id,
    onpick = (id) => runs.choose(id),
  }: Props = $props();

  function describe(run: SavedRun): string {
    const { task, options, report } = run.summary;
    const facts = [
      options.method,
      report.ending === 'stopped' && 'stopped',
      report.scores && resultsViewsOf(task).brief(report.scores),
    ];
    return [run.name, facts.filter(Boolean).join(', '), dateOf(run), run.source].join(' · ');
  }
</script>

<select aria-label={label} {value} onchange={({ currentTarget }) => onpick(currentTarget.value)}>
  {#each among as run (run.id)}<option value={run.id}>{describe(run)}</option>{/each}
</select>
