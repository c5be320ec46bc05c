<!-- @component The lexicon beside the model, on the checked test notes. -->
<script lang="ts">
  import { count } from '../../../count.ts';
  import { callProject } from '../../connection.ts';
  import { decimal } from '../../format.ts';
  import { isBusy } from '../../job.svelte.ts';
  import Bar from '../../ui/bar.svelte';
  import JobStatus from '../../ui/job-status.svelte';
  import type { Comparison } from '../protocol.ts';
  import { nameOf, source } from '../source.svelte.ts';
  import { checker } from './checker.ts';

  const SETTLE_MILLISECONDS = 400;

  let comparison = $state.raw<Comparison>();
  let asked = $state(false);
  const run = $derived(source.run);
  const rows = $derived([
    { name: 'Lexicon', scores: comparison?.lexicon },
    ...(run
      ? [
          { name: nameOf(run.name, false), scores: comparison?.joined },
          { name: nameOf(run.name, true), scores: comparison?.alone },
        ]
      : []),
  ]);

  async function look(): Promise<void> {
    const { model } = source;
    // A failure here is one of the note's too, which says so.
    const made = await callProject(({ concepts }) => concepts.compare(model)).catch(
      () => undefined,
    );
    if (model?.run === run?.id) comparison = made;
  }

  async function read(): Promise<void> {
    asked = true;
    await source.read('test');
    await look();
    asked = source.job.error !== undefined;
  }

  $effect(() => {
    void run;
    comparison = undefined;
  });

  $effect(() => {
    void [checker.said, run];
    const timer = setTimeout(look, SETTLE_MILLISECONDS);
    return () => clearTimeout(timer);
  });
</script>

{#if comparison}
  <h3>F1 on {count(comparison.notes, 'test note')}</h3>
  {#each rows as { name, scores }, at (at)}
    {#if scores}
      {const { f1, intervals, correct, support, predicted } = $derived(scores)}
      <div role="group" aria-label="Score of {name}">
        <p class="name"><span translate="no">{name}</span> <strong>{decimal(f1)}</strong></p>
        <Bar share={f1} />
        <p class="hint">
          Found {correct} of {support}; {predicted - correct} wrong. Likely
          {decimal(intervals.f1.low)} to {decimal(intervals.f1.high)}.
        </p>
      </div>
    {/if}
  {/each}
  {#if run && !comparison.alone}
    {#if asked}<JobStatus job={source.job} retry={read} />{/if}
    <button aria-disabled={isBusy('engine')} onclick={read}>Score {run.name}</button>
  {/if}
{/if}

<style>
  h3 {
    font-size: 1rem;
    font-weight: 600;
  }

  .name {
    display: flex;
    justify-content: space-between;
    gap: 0.5rem;
  }

  .hint {
    line-height: 1.25;
  }

  div {
    display: grid;
    gap: 0.15rem;
  }
</style>
