<script lang="ts">
  import { MAX_CLASSES } from '../../labelling/suggester.ts';
  import { whole } from '../format.ts';
  import { describeError, isBusy } from '../job.svelte.ts';
  import { link } from '../route.svelte.ts';
  import Bar from '../ui/bar.svelte';
  import { isMissingBase } from '../worker/protocol.ts';
  import type { View } from './protocol.ts';
  import { suggestions } from './suggestions.svelte.ts';

  const { view }: { view: View } = $props();
  const { reading, error } = $derived(suggestions);
</script>

<div class="stack hint">
  {#if isMissingBase(error)}
    <p>
      Suggestions need a base model: add one under <a href={link('Models')}>Models</a>. Until then,
      notes come in random order.
    </p>
  {:else if error}
    <p>Suggestions have stopped; you can still label. {describeError(error)}</p>
    <button onclick={() => suggestions.retry()}>Try again</button>
  {:else if !reading}
    <p>Getting the base model ready for suggestions. You can label meanwhile.</p>
  {:else if reading.total - reading.read > 1}
    <p>
      The model has read {whole(reading.read)} of the {whole(reading.total)}
      notes that it works with{isBusy() ? ', and goes on after the present job' : ''}. You can label
      meanwhile.
    </p>
    <Bar share={reading.read / reading.total} />
  {:else if view.scheme.classes.length > MAX_CLASSES}
    <p>There are no suggestions with over {MAX_CLASSES} classes. Notes come in a varied order.</p>
  {:else if view.note}
    <p>The notes that will teach the model most come first.</p>
  {/if}
</div>

<style>
  div {
    gap: 0.4rem;
    padding-inline: 0.2rem;
  }
</style>
