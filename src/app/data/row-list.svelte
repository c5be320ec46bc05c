<script lang="ts">
  import { onMount } from 'svelte';
  import { VList, type VListHandle } from 'virtua/svelte';
  import type { PagedList } from './paged-list.svelte.ts';

  const PAGE_KEY_ROWS = 7;

  type List = Pick<PagedList, 'length' | 'chosen' | 'at'> & Partial<Pick<PagedList, 'show'>>;

  const { list, label }: { list: List; label: string } = $props();
  const id = $props.id();
  let view: VListHandle;

  onMount(() => list.show?.(0));
  $effect(() => view.scrollToIndex(list.chosen, { align: 'nearest' }));

  function move(event: KeyboardEvent): void {
    const step = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: PAGE_KEY_ROWS,
      PageUp: -PAGE_KEY_ROWS,
      End: list.length,
      Home: -list.length,
    }[event.key];
    if (!step) return;
    event.preventDefault();
    list.chosen = Math.max(0, Math.min(list.chosen + step, list.length - 1));
  }
</script>

<div class="frame" translate="no">
  <VList
    bind:this={view}
    data={Array(list.length)}
    keepMounted={[list.chosen]}
    role="listbox"
    tabindex={0}
    aria-label={label}
    aria-activedescendant="{id}-{list.chosen}"
    onkeydown={move}
    onscroll={(offset) => list.show?.(view.findItemIndex(offset))}
  >
    {#snippet children(_, index)}
      {const row = $derived(list.at(index))}
      <!-- The list holds the focus and takes the keys. -->
      <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus -->
      <div
        id="{id}-{index}"
        class="item"
        role="option"
        aria-selected={index === list.chosen}
        aria-posinset={index + 1}
        aria-setsize={list.length}
        onclick={() => (list.chosen = index)}
      >
        <div class="heading hint"><span>{row?.name}</span> <span>{row?.label}</span></div>
        <div class="text">{row?.text}</div>
      </div>
    {/snippet}
  </VList>
</div>

<style>
  .frame {
    border: 1px solid var(--line);
  }

  .item {
    height: 3.6rem;
    padding: 0.4rem 0.7rem;
    border-bottom: 1px solid var(--line);
    cursor: pointer;
  }

  .item:hover {
    background: var(--page);
  }

  .item[aria-selected='true'] {
    background: var(--accent-wash);
    box-shadow: inset 3px 0 var(--accent);
  }

  .heading {
    display: flex;
    justify-content: space-between;
    gap: 0.75rem;
  }

  span,
  .text {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  span:last-child {
    font-weight: 550;
  }
</style>
