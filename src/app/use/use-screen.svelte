<script lang="ts">
  import { isBusy } from '../job.svelte.ts';
  import RunPicker from '../results/run-picker.svelte';
  import { runs } from '../results/runs.svelte.ts';
  import { link } from '../route.svelte.ts';
  import EmptyState from '../ui/empty-state.svelte';
  import JobStatus from '../ui/job-status.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import Answer from './answer.svelte';
  import { asking } from './asking.svelte.ts';

  const prediction = $derived(runs.current && asking.answerFrom(runs.current));
  const ready = $derived(!isBusy() && asking.text.trim() !== '');

  function ask(): void {
    if (ready && runs.current) void asking.ask(runs.current);
  }

  function askOnShortcut({ key, ctrlKey, metaKey }: KeyboardEvent): void {
    if (key === 'Enter' && (ctrlKey || metaKey)) ask();
  }
</script>

<ScreenTitle title="Label a note" lead="What you type here is not saved.">
  {#if runs.current}<RunPicker />{/if}
</ScreenTitle>

{#if runs.current}
  <div class="split">
    <div class="card">
      <h2><label for="note">Note</label></h2>
      <textarea
        id="note"
        rows="12"
        placeholder="Type or paste a note"
        spellcheck="false"
        autocomplete="off"
        translate="no"
        bind:value={asking.text}
        onkeydown={askOnShortcut}></textarea>
      <div class="row">
        <!-- Disabling the button while it works would drop the keyboard's focus. -->
        <button class="primary" aria-disabled={!ready} onclick={ask}>Get the label</button>
        <span class="hint">or press Ctrl + Enter</span>
      </div>
    </div>
    <section class="stack" aria-label="Answer" aria-live="polite">
      <JobStatus job={asking.job} retry={ask} />
      {#if prediction}
        <Answer {prediction} />
      {:else if !asking.job.running && !asking.job.error}
        <p class="card muted waiting">The label, and how sure the model is, will appear here.</p>
      {/if}
    </section>
  </div>
{:else}
  <EmptyState title="No model yet" text="Train one first, or open a saved one under Results.">
    <a class="button primary" href={link('Train')}>Train a model</a>
  </EmptyState>
{/if}

<style>
  .waiting {
    flex: 1;
    justify-content: center;
    background: none;
    text-align: center;
  }
</style>
