<script lang="ts">
  import { go, link, route } from '../route.svelte.ts';
  import { resultsViewsOf } from '../tasks/registry.ts';
  import EmptyState from '../ui/empty-state.svelte';
  import RunPicker from './run-picker.svelte';
  import RunTable from './run-table.svelte';
  import { runs } from './runs.svelte.ts';
  import type { RunProps } from '../tasks/views.ts';

  /** Columns that fit a laptop's screen. */
  const MOST_RUNS = 4;

  const { run }: RunProps = $props();
  const others = $derived(
    runs.all.filter(({ id, summary }) => id !== run.id && summary.task === run.summary.task),
  );
  const rival = $derived(others.find(({ id }) => `compare/${id}` === route.rest) ?? others[0]);
  const shown = $derived(
    [run, rival, ...others.filter((other) => other !== rival)].slice(0, MOST_RUNS),
  );
  const { Verdict } = $derived(resultsViewsOf(run.summary.task));
</script>

{#if rival}
  <section class="card">
    <div class="row">
      <span>Compare <strong>{run.name}</strong> with</span>
      <RunPicker
        label="Compare with"
        among={others}
        value={rival.id}
        onpick={(id) => go('Results', `compare/${id}`)}
      />
    </div>
    <Verdict pair={[run, rival]} />
  </section>
  <RunTable {shown} />
{:else}
  <EmptyState
    title="Only one run so far"
    text="Train again with more labels or other settings, and the runs appear here side by side."
  >
    <a class="button" href={link('Train')}>Train another</a>
  </EmptyState>
{/if}
