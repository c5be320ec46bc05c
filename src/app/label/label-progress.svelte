<script lang="ts">
  import { readiness } from '../../labelling/progress.ts';
  import { linker } from '../relations/editor/linker.svelte.ts';
  import { link } from '../route.svelte.ts';
  import Bar from '../ui/bar.svelte';
  import type { View } from './protocol.ts';

  const { view }: { view: View } = $props();
  const { tally, mode, scheme, note } = $derived(view);
  const { ready, text } = $derived(readiness(scheme.classes, tally));
  const figure = (n: number): string => n.toLocaleString('en');
</script>

<div class="card">
  <p><strong class="headline">{figure(tally.done)}</strong> of {figure(tally.notes)} labelled</p>
  <Bar share={tally.done / tally.notes} />
  <p class="hint">{figure(tally.testDone)} for testing · {figure(tally.skipped)} skipped</p>
  {#if mode === 'classes'}
    <p class="advice">{text}</p>
    {#if ready && note}<a class="button" href={link('Train')}>Continue to Train</a>{/if}
  {:else if linker.isOn && note && tally.done > 0}
    <a class="button" href={link('Train')}>Continue to Train</a>
  {/if}
</div>

<style>
  .card {
    gap: 0.4rem;
    padding: 0.7rem 0.9rem 0.9rem;
  }

  .advice {
    font-size: 0.93rem;
  }

  .button {
    border-color: var(--accent);
    color: var(--accent);
    text-align: center;
  }
</style>
