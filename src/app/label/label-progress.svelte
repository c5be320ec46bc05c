<script lang="ts">
  import { readiness } from '../../labelling/progress.ts';
  import { whole } from '../format.ts';
  import { linker } from '../relations/editor/linker.svelte.ts';
  import { link } from '../route.svelte.ts';
  import Bar from '../ui/bar.svelte';
  import type { View } from './protocol.ts';

  const { view }: { view: View } = $props();
  const { tally, mode, scheme, note } = $derived(view);
  const { ready, text } = $derived(readiness(scheme.classes, tally));
</script>

<div class="card pane">
  <p><strong class="headline">{whole(tally.done)}</strong> of {whole(tally.notes)} labelled</p>
  <Bar share={tally.done / tally.notes} />
  <p class="hint">{whole(tally.testDone)} for testing · {whole(tally.skipped)} skipped</p>
  {#if mode === 'classes'}
    <p class="advice">{text}</p>
    {#if ready && note}<a class="button" href={link('Train')}>Continue to Train</a>{/if}
  {:else if linker.isOn && note && tally.done > 0}
    <a class="button" href={link('Train')}>Continue to Train</a>
  {/if}
</div>

<style>
  .advice {
    font-size: 0.93rem;
  }

  .button {
    border-color: var(--accent);
    color: var(--accent);
    text-align: center;
  }
</style>
