<script lang="ts">
  import { count } from '../../count.ts';
  import { describePretraining, MEMORISING } from '../../tasks/pretrain/wording.ts';
  import { isBusy } from '../job.svelte.ts';
  import { models } from '../models/models.svelte.ts';
  import { go } from '../route.svelte.ts';
  import { options } from '../train/options.svelte.ts';
  import Notice from '../ui/notice.svelte';
  import { pretraining } from './pretraining.svelte.ts';
  import type { Adapted } from './records.ts';

  const { adapted }: { adapted: Adapted } = $props();
  const id = $props.id();
  const { name, report } = $derived(adapted);
  const { heldOut, counts, language, newHead } = $derived(report);
  const isKept = $derived(models.stored.some((each) => each.name === name && each.kept));

  function train(): void {
    options.set('model', name);
    go('Train');
  }
</script>

<section
  class="card"
  aria-labelledby={id}
  tabindex="-1"
  {@attach (card) => void (pretraining.latest === name && card.focus())}
>
  <h2 class="headline" {id} translate="no">{name}</h2>
  <p>
    {#if heldOut && heldOut.interval.low > 0}
      {const times = $derived(Math.exp(heldOut.before - heldOut.after))}
      Guessing {language === 'masked' ? 'hidden words' : 'the next word'} in
      {count(counts.heldOut, 'note')} that it had not read, it gives the right word
      <strong>
        {times.toLocaleString('en', { maximumSignificantDigits: 3 })} times the chance
      </strong>
      that it did {newHead ? 'after its warm-up' : 'before'}.
    {:else if heldOut}
      It is no better than before at guessing the words of notes that it had not read.
    {/if}
    To see whether it helps your task, train from it and from {report.base.name}, and compare the
    two runs.
  </p>
  {#each report.warnings as warning (warning)}<Notice kind="warning">{warning}</Notice>{/each}
  <Notice kind="warning">
    {MEMORISING}
    {#if isKept}
      It stays in this browser until you delete this project, or delete it under Models.
    {:else}
      It is not stored, and is lost when this tab closes unless you download it.
    {/if}
  </Notice>
  <div class="row">
    <button class="primary" onclick={train}>Train from it</button>
    <button disabled={isBusy()} onclick={() => pretraining.download(adapted)}>Download it</button>
  </div>
  <p class="hint">{describePretraining(report).join(' ')}</p>
</section>

<style>
  h2 {
    overflow-wrap: anywhere;
  }
</style>
