<script lang="ts">
  import type { SavedRun } from '../../store/records.ts';
  import { isBusy } from '../job.svelte.ts';
  import Notice from '../ui/notice.svelte';
  import ConfusionMatrix from './confusion-matrix.svelte';
  import DownloadButton from './download-button.svelte';
  import LabelTable from './label-table.svelte';
  import ModelCard from './model-card.svelte';
  import { runs } from './runs.svelte.ts';
  import ScoreTable from './score-table.svelte';
  import TrainingCard from './training-card.svelte';
  import Verdict from './verdict.svelte';

  const { run }: { run: SavedRun } = $props();
  const { report } = $derived(run.summary);
  const isBaseline = $derived(run.summary.bases.length === 0);
</script>

{#if runs.unsaved.get(run.id)}
  <Notice kind="error">
    {runs.unsaved.get(run.id)} The model works until this tab closes, so download it now.
    {#snippet actions()}
      <DownloadButton {run} />
      <button disabled={isBusy()} onclick={() => runs.save(run)}>Try saving again</button>
    {/snippet}
  </Notice>
{/if}
{#if run.demo}
  <Notice>
    These notes are fictional and model-labelled, so the scores mean nothing about real referrals.
  </Notice>
{/if}
{#each report.warnings as warning, index (index)}<Notice kind="warning">{warning}</Notice>{/each}

{#if report.scores}
  <div class="split even">
    <Verdict scores={report.scores} {isBaseline} />
    <ScoreTable scores={report.scores} {isBaseline} />
  </div>
  <LabelTable scores={report.scores} {isBaseline} />
  <ConfusionMatrix confusion={report.scores.model.confusion} />
{:else}
  <section class="card">
    <h2 class="headline">Trained, but not scored</h2>
    <p>
      No notes were held back, so nobody knows how often this model is right. For scores, train on
      more notes, with some of them held back.
    </p>
  </section>
{/if}

<div class="split">
  <ModelCard {run} />
  <TrainingCard summary={run.summary} />
</div>

<style>
  @media (width >= 56rem) {
    .even {
      grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
    }
  }
</style>
