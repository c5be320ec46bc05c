<script lang="ts">
  import { count } from '../../count.ts';
  import type { Report } from '../../tasks/types.ts';
  import { duration, whole } from '../format.ts';
  import type { RunProps } from '../tasks/views.ts';
  import LossCurve from '../ui/loss-curve.svelte';
  import { nounOf } from './words.ts';

  const ENDINGS: Record<Report['ending'], string> = {
    finished: 'It ran to the end.',
    'no-improvement': 'It ended early, once it stopped improving.',
    stopped: 'It was stopped early, on request.',
  };

  const { run }: RunProps = $props();
  const { summary } = $derived(run);
  const { counts, losses, seconds, device, ending, parameters } = $derived(summary.report);
</script>

<section class="card">
  <h2>How it was trained</h2>
  <p>
    It learned from {count(counts.train, nounOf(run))}{#if counts.validation > 0}, and checked
      itself on
      {whole(counts.validation)} more,{/if}
    in {duration(seconds)} ({device.description}).
    {#each summary.bases as { name }, index (index)}It started from {name}.{/each}
    {#if parameters?.trainable}
      It trained {whole(parameters.trainable)} of {count(parameters.total, 'parameter')}.
    {/if}
    {ENDINGS[ending]}
  </p>
  {#if losses.length > 0}<LossCurve
      {losses}
      steps={losses[losses.length - 1].step}
      height={130}
    />{/if}
</section>
