<!-- @component How far the sweep has got, its winner, and what can be done with it. -->
<script lang="ts">
  import type { SweepRecord } from '../../store/records.ts';
  import { budgetOptions } from '../../sweep/axes.ts';
  import { sweepPage } from '../../sweep/page.ts';
  import { nextTrial } from '../../sweep/queue.ts';
  import { wasTried } from '../../sweep/record.ts';
  import { describeProgress, describeWinner, settingNamer } from '../../sweep/table.ts';
  import { duration } from '../format.ts';
  import { isBusy } from '../job.svelte.ts';
  import ConfirmButton from '../ui/confirm-button.svelte';
  import JobProgress from '../ui/job-progress.svelte';
  import { saveFile } from '../ui/save-file.ts';
  import BudgetFields from './budget-fields.svelte';
  import { sweepJob } from './job.ts';
  import { sweeping } from './sweeping.svelte.ts';

  const { record }: { record: SweepRecord } = $props();
  const { sweep } = $derived(record);
  let typedBudget: Record<string, unknown> = $derived(record.budget);
  const budget = $derived(budgetOptions.safeParse(typedBudget).data);
  const next = $derived(budget && nextTrial(sweep, budget));
  const isCut = $derived(!sweep.trials.every(wasTried) && (!next || wasTried(next)));

  async function saveTable(): Promise<void> {
    const { toCsv, trialRows } = await import('../../sweep/rows.ts');
    saveFile(new Blob([await toCsv(trialRows(sweep))], { type: 'text/csv' }), 'bedside-trials.csv');
  }

  function savePage(): void {
    saveFile(new Blob([sweepPage(sweep)], { type: 'text/html' }), 'bedside-sweep.html');
  }
</script>

<section class="card" aria-label="Sweep" tabindex="-1" {@attach (card) => card.focus()}>
  <div class="row spread">
    <h2 aria-live="polite">
      {describeProgress(sweep)}{#if sweep.seconds > 0}, in {duration(sweep.seconds)}{/if}
    </h2>
    {#if !sweepJob.running}
      <div class="row">
        <button onclick={savePage}>Download the report</button>
        <button onclick={saveTable}>Download the trials</button>
        <button disabled={isBusy()} onclick={() => (sweeping.planning = true)}>New sweep</button>
        <ConfirmButton
          action="Delete the sweep"
          warning="This removes its trials from the project. Runs that you kept stay."
          onconfirm={() => sweeping.remove()}
        />
      </div>
    {/if}
  </div>
  {#if sweepJob.running}
    <JobProgress job={sweepJob} />
    <p class="hint">
      {#if next && !sweepJob.stopping}Now: {settingNamer(sweep)(next.setting)}, seed {next.seed}.{/if}
      Stop keeps the finished trials, and tests the best of them.
    </p>
  {:else}
    {#if sweep.winner}<p>{describeWinner(sweep)}</p>{/if}
    {#if !sweep.trials.every(wasTried) || !sweep.winner}
      <div class="fields">
        <BudgetFields bind:budget={typedBudget} />
        <div class="go">
          <button
            class="primary"
            disabled={isBusy() || !budget || (!next && Boolean(sweep.winner))}
            onclick={() => sweeping.resume(budget ?? {})}
          >
            {next || sweep.winner ? 'Resume the sweep' : 'Test the best'}
          </button>
          {#if budget && isCut}
            <p class="hint">The budget is spent; raise it to try more.</p>
          {/if}
        </div>
      </div>
    {:else if next}
      <div>
        <button disabled={isBusy()} onclick={() => sweeping.resume(record.budget)}>
          Try the failed trials again
        </button>
      </div>
    {/if}
  {/if}
</section>

<style>
  /* Level with the fields beside it, which have a label above. */
  .go {
    padding-top: 1.7rem;
  }
</style>
