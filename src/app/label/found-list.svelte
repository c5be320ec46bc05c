<script lang="ts">
  import { count } from '../../count.ts';
  import { whole } from '../format.ts';
  import { labeller } from './labeller.ts';
  import { PAGE_ROWS, type Found } from './protocol.ts';

  const { found, current }: { found: Found; current?: number } = $props();
  const { total, first, rows, withheld } = $derived(found);
  const index = $derived(rows.findIndex(({ position }) => position === current));
  const turn = (by: number): Promise<boolean> => labeller.do({ type: 'page', first: first + by });
</script>

<div class="row spread">
  <p role="status">
    {#if found.pending}Checking{:else}
      {index >= 0 ? `${whole(first + index + 1)} of ` : ''}{count(total, 'note')}
    {/if}
  </p>
  <button class="small" onclick={() => labeller.do({ type: 'filter', filter: {} })}>Clear</button>
</div>
{#if withheld > 0}
  <p class="hint">Not listed: {count(withheld, 'test note')}, which the queue deals at random.</p>
{/if}
{#if total > 0}
  <ul aria-label="Notes found" translate="no">
    {#if first > 0}<li>
        <button class="entry" onclick={() => turn(-PAGE_ROWS)}>Earlier notes</button>
      </li>{/if}
    {#each rows as { position, id, text, labels }, at (position)}
      <li>
        <!-- The arrow keys go through the list, so it is one stop for the Tab key. -->
        <button
          class="entry"
          aria-current={position === current}
          tabindex={at === Math.max(index, 0) ? 0 : -1}
          onclick={() => labeller.do({ type: 'open', position })}
          {@attach (row) => void (position === current && row.scrollIntoView({ block: 'nearest' }))}
        >
          <span class="heading hint">
            <span class="clipped">{id}</span> <strong class="clipped">{labels}</strong>
          </span>
          <span class="clipped">{text}</span>
        </button>
      </li>
    {/each}
    {#if first + PAGE_ROWS < total}
      <li><button class="entry" onclick={() => turn(PAGE_ROWS)}>Later notes</button></li>
    {/if}
  </ul>
{/if}

<style>
  ul {
    overflow-y: auto;
    border: 1px solid var(--line);
    border-radius: 9px;
  }

  li + li {
    border-top: 1px solid var(--line);
  }

  li button {
    display: grid;
    padding: 0.35rem 0.6rem;
    border-radius: 0;
    font-size: 0.93rem;
  }

  .heading {
    display: flex;
    justify-content: space-between;
    gap: 0.5rem;
  }
</style>
