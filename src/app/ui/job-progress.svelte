<script lang="ts">
  import type { Snippet } from 'svelte';
  import { count } from '../../count.ts';
  import { duration, percent } from '../format.ts';
  import type { Job } from '../job.svelte.ts';
  import type { JobProgress } from '../worker/protocol.ts';
  import Bar from './bar.svelte';

  const STAGES: Record<JobProgress['stage'], string> = {
    importing: 'Reading the notes',
    lexicon: 'Reading the lexicon',
    saving: 'Preparing the notes',
    exporting: 'Writing the file',
    unpacking: 'Reading the project',
    keying: 'Making a key from the passphrase',
    testing: 'Testing this computer',
    downloading: 'Fetching the base model',
    checking: 'Checking the base model',
    loading: 'Loading the model',
    reading: 'Reading the notes',
    training: 'Learning from the notes',
    sweeping: 'Trying settings',
    scoring: 'Scoring',
    answering: 'Answering',
    mapping: 'Drawing the map',
    paused: 'Paused',
  };

  /** The children go beside the Stop button. */
  const { job, children }: { job: Job; children?: Snippet } = $props();
  const warmUp = $derived(job.progress?.warmUp);
  const stage = $derived(
    warmUp ? 'Warming up a new head' : job.progress ? STAGES[job.progress.stage] : 'Starting',
  );
  const fraction = $derived(job.progress?.fraction);
</script>

<div class="row">
  <div class="meter">
    <div class="row spread">
      <strong role="status">{job.stopping ? 'Stopping' : stage}…</strong>
      <span class="muted">
        {#if job.progress?.count}{count(job.progress.count, 'note')}{/if}
        {#if warmUp}step {warmUp.step} of {warmUp.steps} ·{/if}
        {#if fraction !== undefined}{percent(fraction)}{/if}
        {#if job.secondsLeft && !job.stopping}· about {duration(job.secondsLeft)} left{/if}
      </span>
    </div>
    <div
      role="progressbar"
      aria-label={stage}
      aria-valuenow={fraction && Math.round(fraction * 100)}
    >
      <Bar share={fraction ?? 0} />
    </div>
  </div>
  {@render children?.()}
  <!-- The second click of a double click must not throw away what the first one kept. -->
  <button
    type="button"
    disabled={job.stopping && !job.canQuit}
    onclick={({ detail }) => (job.stopping ? detail < 2 && job.quit() : job.stop())}
  >
    {job.stopping ? 'Quit without saving' : 'Stop'}
  </button>
</div>

<style>
  .meter {
    flex: 1;
    margin-right: 0.75rem;
    font-variant-numeric: tabular-nums;
  }
</style>
