<script lang="ts">
  import { count } from '../../../count.ts';
  import { LEARNABLE } from '../../../review/suspects.ts';
  import { whole } from '../../format.ts';
  import { link } from '../../route.svelte.ts';
  import type { RunProps } from '../../tasks/views.ts';
  import Failure from '../../ui/failure.svelte';
  import { isModified, isWithin } from '../../ui/keys.ts';
  import NotePanes from '../note-panes.svelte';
  import type { Suspects } from '../review-service.ts';
  import { Checking } from './checking.svelte.ts';
  import Opinion from './opinion.svelte';
  import { describeChange, toCheck } from './sentences.ts';

  const { run, found }: RunProps & { found: Suspects } = $props();
  const checking = $derived(new Checking(run.id, found));
  const { suspect, decision, open, changed } = $derived(checking);

  function press(event: KeyboardEvent): void {
    if (event.repeat || isModified(event) || isWithin(event, 'input, select, textarea, dialog'))
      return;
    const letter = event.key.toLowerCase();
    if (letter === 'k') checking.decide('kept');
    else if (letter === 'c') checking.decide('changed');
    else if (letter === 'u') checking.undo();
  }
</script>

<svelte:window onkeydown={press} />

<Failure error={checking.error} />

<section class="card">
  <div>
    <h2 class="headline">{open > 0 ? toCheck(open) : 'You have checked them all'}</h2>
    <p class="muted">
      A model that had not seen these labels disagrees with them, the most strongly first. It can be
      wrong too: you decide. Test notes are left out.
      {#if found.total > found.suspects.length}
        The first {whole(found.suspects.length)} are listed.
      {/if}
    </p>
  </div>
  <NotePanes list={checking.list} label="Notes to check">
    <Opinion
      labels={run.summary.labels}
      probabilities={suspect.probabilities}
      truth={suspect.labels}
      given={suspect.suggested}
      heading="The model suggests"
    />
    {#if suspect.rare}<p class="hint">
        Fewer than {LEARNABLE} training notes have this label, so the model hardly knows it.
      </p>{/if}
    <div class="row">
      <button
        aria-keyshortcuts="K"
        aria-disabled={!!decision}
        onclick={() => checking.decide('kept')}
      >
        <kbd>K</kbd> Keep
      </button>
      <button
        aria-keyshortcuts="C"
        aria-disabled={!!decision}
        onclick={() => checking.decide('changed')}
      >
        <kbd>C</kbd>
        {describeChange(suspect)}
      </button>
      <button
        aria-keyshortcuts="U"
        aria-disabled={checking.decided === 0}
        onclick={() => checking.undo()}
      >
        <kbd>U</kbd> Undo
      </button>
      <a href={link('Label', suspect.position)}>Other label</a>
    </div>
  </NotePanes>
  <div class="row spread hint">
    <p role="status">{checking.said}</p>
    {#if changed > 0}
      <p>
        {count(changed, 'note')} changed. <a href={link('Train')}>Train again</a> to learn from that.
      </p>
    {/if}
  </div>
</section>

<style>
  button {
    max-width: min(24rem, 100%);
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
