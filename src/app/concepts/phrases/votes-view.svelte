<script lang="ts">
  import { onMount } from 'svelte';
  import { count } from '../../../count.ts';
  import type { Round } from '../../../phrases/review.ts';
  import TickList from '../../form/tick-list.svelte';
  import { fileSize } from '../../format.ts';
  import { models } from '../../models/models.svelte.ts';
  import type { Reviewer } from './reviewer.svelte.ts';
  import UpsetPlot from './upset-plot.svelte';
  import { titleOf } from './words.ts';

  const { reviewer, round }: { reviewer: Reviewer; round: Round } = $props();
  const voting = $derived(reviewer.settings.models);
  let ticked = $derived(voting);
  const choices = $derived(
    models.entries
      .filter(({ name, copies, source }) => copies.length > 0 || source || voting.includes(name))
      .map(({ name, copies, bytes }) => ({
        name,
        title:
          titleOf(name) + (copies.length > 0 ? '' : ` (fetches ${bytes ? fileSize(bytes) : 'it'})`),
      })),
  );
  const asked = $derived(round.proposals.filter(({ matched }) => matched === undefined));

  onMount(() => void models.refresh());

  async function use(): Promise<void> {
    if (await reviewer.configure({ models: ticked })) await models.refresh();
  }
</script>

<section class="card">
  {#if voting.length > 1}
    <h2 class="headline">
      Most of the models agree on {asked.filter(({ label }) => label !== undefined).length} of the next
      {count(asked.length, 'phrase')}
    </h2>
    <UpsetPlot overlaps={round.overlaps} names={round.voters.map(({ model }) => titleOf(model))} />
  {:else}
    <h2 class="headline">Let several models vote</h2>
  {/if}
  <p class="hint">
    Each model offers the category of the nearest known phrase, if that passes its own threshold. A
    category is suggested when more than half of them offer it, so three suit better than two.
  </p>
  <TickList title="Models that vote" {choices} {ticked} onchange={(names) => (ticked = names)} />
  <div class="row">
    <button
      class="primary"
      disabled={ticked.length === 0 || ticked.join() === voting.join()}
      onclick={use}
    >
      Use these models
    </button>
  </div>
</section>
