<script lang="ts">
  import { count } from '../../count.ts';
  import type { Filter } from '../../labelling/filter.ts';
  import { linker } from '../relations/editor/linker.svelte.ts';
  import { link } from '../route.svelte.ts';
  import { labeller } from './labeller.ts';
  import type { View } from './protocol.ts';

  const { view }: { view: View } = $props();
  const { found, tally, mode } = $derived(view);
  const show = (filter: Filter): Promise<boolean> => labeller.do({ type: 'filter', filter });
</script>

<div class="stack">
  {#if found}
    <h2 class="headline">
      {#if found.pending}Waiting for the model to check your labels
      {:else if found.total > 0}That was the last of these notes
      {:else}No notes match{/if}
    </h2>
    <button class="primary" onclick={() => show({})}>Return to the queue</button>
  {:else}
    <h2 class="headline">
      {tally.skipped > 0
        ? `All done, but for ${count(tally.skipped, 'skipped note')}`
        : 'Every note is labelled'}
    </h2>
    <div class="row">
      {#if tally.skipped > 0}
        <button onclick={() => show({ state: 'skipped' })}>See the skipped notes</button>
      {/if}
      {#if tally.done > 0}
        <button onclick={() => show({ state: 'labelled' })}>Review the labels</button>
        {#if mode === 'classes' || linker.isOn}
          <a class="button primary" href={link('Train')}>Continue to Train</a>
        {:else}
          <a class="button primary" href={link('Data')}>Download them from Data</a>
        {/if}
      {/if}
    </div>
  {/if}
</div>

<style>
  .stack,
  .row {
    align-items: center;
    justify-content: center;
    text-align: center;
  }

  .stack {
    height: 100%;
  }
</style>
