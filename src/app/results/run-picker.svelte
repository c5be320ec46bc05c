<script lang="ts">
  import type { ModelSummary } from '../../tasks/types.ts';
  import { percent } from '../format.ts';
  import { runs } from './runs.svelte.ts';

  const when = new Intl.DateTimeFormat(undefined, {
    day: 'numeric',
    month: 'short',
    hour: 'numeric',
    minute: 'numeric',
  });

  function describe({ options, report: { scores, ending } }: ModelSummary): string {
    return `${options.method}${ending === 'stopped' ? ', stopped' : ''}${scores ? `, ${percent(scores.model.accuracy)} right` : ''}`;
  }
</script>

<select
  aria-label="Run"
  value={runs.current?.id}
  onchange={({ currentTarget }) => runs.choose(currentTarget.value)}
>
  {#each runs.all as { id, created, source, summary } (id)}
    <option value={id}>{when.format(created)} · {describe(summary)} · {source}</option>
  {/each}
</select>

<style>
  select {
    width: auto;
    max-width: min(27rem, 85vw);
    text-overflow: ellipsis;
  }
</style>
