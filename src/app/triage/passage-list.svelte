<script lang="ts">
  import { CodePoints } from '../../data/annotations/offsets.ts';
  import { keepFocus } from '../ui/keys.ts';
  import { colourOf } from '../ui/palette.ts';
  import { NO_TEAM, type Desk } from './desk.svelte.ts';
  import type { OpenCase } from './service/queue-service.ts';
  import { showDay } from './words.ts';

  const { desk, open }: { desk: Desk; open: OpenCase } = $props();
  const { shown = NO_TEAM, passages, explanation } = $derived(desk);
  const neighbours = $derived(explanation?.neighbours ?? []);
  const alike = $derived(neighbours.filter(({ team }) => team === shown).length);
</script>

{#if shown !== NO_TEAM}
  <div style:--colour={colourOf(shown, desk.teams)}>
    <h3 class="hint">What points to <span translate="no">{shown}</span></h3>
    <ul aria-label="Top passages">
      {#each passages as passage (passage)}
        {const { text, date } = $derived(open.notes[passage.index])}
        <li translate="no">
          <button
            aria-current={passage === desk.passage}
            onmousedown={keepFocus}
            onclick={() => desk.goTo(passage)}
          >
            <span class="quote">
              {#if date && open.notes.length > 1}<span class="hint">{showDay(date)}</span>{/if}
              {new CodePoints(text).slice(passage.start, passage.end)}
            </span>
          </button>
        </li>
      {:else}
        <li class="muted">No passage stands out.</li>
      {/each}
    </ul>
    {#if neighbours.length > 0}
      <button class="as-link hint" onmousedown={keepFocus} onclick={() => (desk.view = 'similar')}>
        {alike} of the {neighbours.length} nearest past cases went there
      </button>
    {/if}
  </div>
{/if}

<style>
  h3 {
    font-weight: 550;
  }

  ul {
    display: grid;
    gap: 0.3rem;
    margin-block: 0.25rem;
  }

  li button {
    width: 100%;
    padding: 0.1rem 0.3rem 0.1rem 0.55rem;
    border: 0;
    border-left: 3px solid var(--colour);
    border-radius: 0 6px 6px 0;
    font-size: 0.9rem;
    font-weight: 400;
    line-height: 1.35;
    text-align: left;
  }

  [aria-current='true'] {
    background: var(--accent-wash);
  }

  .quote {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
</style>
