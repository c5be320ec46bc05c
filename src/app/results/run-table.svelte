<script lang="ts">
  import { count } from '../../count.ts';
  import type { SavedRun } from '../../store/records.ts';
  import { duration, fileSize } from '../format.ts';
  import { resultsViewsOf } from '../tasks/registry.ts';
  import ScrollRegion from '../ui/scroll-region.svelte';
  import { differingOptions } from './differences.ts';
  import RunName from './run-name.svelte';
  import Score from './score.svelte';
  import { dateOf, nounOf } from './words.ts';

  const FACTS: Record<string, (run: SavedRun) => string> = {
    'Scored on': (run) =>
      run.summary.report.scores ? count(run.summary.report.counts.test, nounOf(run)) : 'Not scored',
    'Learned from': (run) => count(run.summary.report.counts.train, nounOf(run)),
    'Time to train': ({ summary: { report } }) =>
      `${duration(report.seconds)}${report.ending === 'stopped' ? ', stopped' : ''}`,
    Device: ({ summary }) => summary.report.device.description,
    Size: ({ archive }) => fileSize(archive.size),
  };

  const { shown }: { shown: readonly SavedRun[] } = $props();
  const facts = $derived(
    Object.entries(FACTS).map(([title, of]) => ({ title, values: shown.map(of) })),
  );
  const options = $derived(differingOptions(shown));
  const scores = $derived(shown.map(({ summary }) => summary.report.scores));
</script>

{#snippet rows(list: typeof options)}
  {#each list as { title, values } (title)}
    <tr>
      <th scope="row">{title}</th>
      {#each values as value, index (index)}<td>{value}</td>{/each}
    </tr>
  {/each}
{/snippet}

<section class="card">
  <h2>Side by side</h2>
  <ScrollRegion label="Runs side by side">
    <table>
      <thead>
        <tr>
          <td></td>
          {#each shown as run (run.id)}
            <th scope="col">
              <RunName {run} />
              <div>{dateOf(run)}</div>
            </th>
          {/each}
        </tr>
      </thead>
      <tbody>
        {#each resultsViewsOf(shown[0].summary.task).measures(scores) as { name, values } (name)}
          <tr>
            <th scope="row">{name}</th>
            {#each values as score, index (index)}<Score {...score} />{/each}
          </tr>
        {/each}
        {@render rows(facts)}
      </tbody>
      <tbody>
        <tr>
          <th class="hint" scope="rowgroup" colspan={shown.length + 1}>
            {options.length > 0 ? 'Settings that differ' : 'The settings are the same.'}
          </th>
        </tr>
        {@render rows(options)}
      </tbody>
    </table>
  </ScrollRegion>
  <p class="hint">
    Each run is scored on the test {nounOf(shown[0])}s that were labelled when it was trained. The
    best of many runs owes some of its score to luck.
  </p>
</section>

<style>
  table {
    table-layout: fixed;
    min-width: 40rem;
  }

  thead div {
    margin-top: 0.2rem;
  }

  th.hint {
    padding-top: 1.1rem;
  }
</style>
