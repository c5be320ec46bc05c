<script lang="ts">
  import { count } from '../../../count.ts';
  import type { Round } from '../../../phrases/review.ts';
  import { percent } from '../../format.ts';
  import EmptyState from '../../ui/empty-state.svelte';
  import { keepFocus, NUMBER_KEYS, obey } from '../../ui/keys.ts';
  import ListBox from '../../ui/list/list-box.svelte';
  import Swatch from '../../ui/swatch.svelte';
  import Category from './category.svelte';
  import { actionOf } from './keys.ts';
  import PhraseDetail from './phrase-detail.svelte';
  import type { Reviewer } from './reviewer.svelte.ts';

  const { reviewer, round }: { reviewer: Reviewer; round: Round & { share: number } } = $props();
  const { labels, ticked } = $derived(reviewer);

  function onkeydown(event: KeyboardEvent): void {
    if (!reviewer.job.running) obey(event, actionOf(event, reviewer));
  }

  function focusList(place: HTMLElement): void {
    requestAnimationFrame(() =>
      place.querySelector<HTMLElement>('[role=listbox]')?.focus({ preventScroll: true }),
    );
  }
</script>

<svelte:window {onkeydown} />

{#snippet key(name: string, title: string, act: () => void, disabled = false)}
  <button onclick={act} onmousedown={keepFocus} {disabled}><kbd>{name}</kbd> {title}</button>
{/snippet}

{#snippet undo()}
  {@render key('U', 'Undo', () => reviewer.undo(), reviewer.history.length === 0)}
{/snippet}

{#if !reviewer.row}
  <EmptyState title="No phrases are waiting" text="Add more notes to find more.">
    {@render undo()}
  </EmptyState>
{:else}
  <section class="card" aria-label="Phrase review">
    <div class="row keys">
      <button class="primary" onclick={() => reviewer.decide()} onmousedown={keepFocus}>
        <kbd>Enter</kbd> Accept{ticked.size > 0 ? ` ${ticked.size} ticked` : ''}
      </button>
      {#each labels.slice(0, NUMBER_KEYS) as label, i (label)}
        <button onclick={() => reviewer.decide(label)} onmousedown={keepFocus}>
          <kbd>{i + 1}</kbd>
          <Swatch {label} {labels} />
          {label}
        </button>
      {/each}
      {#if labels.length > NUMBER_KEYS}
        <select
          aria-label="Another category"
          onchange={({ currentTarget }) => {
            reviewer.decide(currentTarget.value);
            currentTarget.selectedIndex = 0;
          }}
        >
          <option disabled selected>Another…</option>
          {#each labels.slice(NUMBER_KEYS) as label (label)}<option>{label}</option>{/each}
        </select>
      {/if}
      {@render key('X', 'Reject', () => reviewer.decide(null))}
      <span class="gap"></span>
      {@render key('Space', 'Tick', () => reviewer.tick())}
      {#if ticked.size > 0}
        {@render key('Esc', 'Untick all', () => ticked.clear())}
      {:else}
        {@render key('A', 'Tick the likely', () => reviewer.tickLikely())}
      {/if}
      {@render undo()}
    </div>
    <div class="panes" {@attach focusList}>
      <ListBox list={reviewer} label="Phrases to decide">
        {#snippet row(index)}
          {const phrase = $derived(reviewer.rows.at(index))}
          {#if phrase}
            <div class="phrase">
              <span class={['box', { ticked: ticked.has(phrase.key) }]}>
                {#if ticked.has(phrase.key)}<span aria-hidden="true">✓</span><span class="unseen">
                    Ticked:
                  </span>{/if}
              </span>
              <strong>{phrase.text}</strong>
              <Category label={phrase.suggestion} {labels} />
              <span class="hint clipped">
                {count(phrase.count, 'mention')}
                {#if phrase.matched !== undefined}· is the lexicon right?
                {:else if phrase.nearest}· like “{phrase.nearest.text}”{/if}
              </span>
            </div>
          {/if}
        {/snippet}
      </ListBox>
      <PhraseDetail phrase={reviewer.row} {labels} voters={round.voters} />
    </div>
    <div class="row spread hint">
      <span role="status">{reviewer.news || 'One decision applies to every mention.'}</span>
      <span>
        {count(round.waiting, 'phrase')} waiting, the most useful first.
        {#if round.share < 1}
          Counts are from a sample of {round.share < 0.01 ? 'under 1%' : percent(round.share)} of the
          text.
        {/if}
      </span>
    </div>
  </section>
{/if}

<style>
  .keys {
    gap: 0.4rem;
  }

  .keys button,
  .keys select {
    width: auto;
    height: auto;
    padding: 0.3rem 0.6rem;
  }

  .gap {
    flex: 1;
  }

  .panes {
    display: grid;
    grid-template: max(20rem, 100vh - 22rem) / minmax(0, 2fr) minmax(0, 3fr);
    gap: 1.25rem;

    @media (width < 44rem) {
      grid-template: 14rem 26rem / minmax(0, 1fr);
    }
  }

  .phrase {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    align-items: center;
    column-gap: 0.6rem;
  }

  .phrase .hint {
    grid-column: 2 / -1;
  }

  .box {
    width: 1.1rem;
    height: 1.1rem;
    border: 1px solid var(--edge);
    border-radius: 4px;
    font-size: 0.8rem;
    line-height: 1.25;
    text-align: center;
  }

  .box.ticked {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--on-accent);
  }
</style>
