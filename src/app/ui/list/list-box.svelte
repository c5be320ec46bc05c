<!-- @component A list of any length, of which one row is chosen. -->
<script lang="ts">
  import { onMount, type Snippet } from 'svelte';
  import { VList, type VListHandle } from 'virtua/svelte';
  import { clampIndex } from '../../clamp.ts';

  const PAGE_KEY_ROWS = 7;

  interface Props {
    list: { readonly length: number; chosen: number; show?: (first: number) => void };
    label: string;
    row: Snippet<[index: number]>;
  }

  const { list, label, row }: Props = $props();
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
    list.chosen = clampIndex(list.chosen + step, list.length);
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
        {@render row(index)}
      </div>
    {/snippet}
  </VList>
</div>

<style>
  .frame {
    border: 1px solid var(--line);
  }

  .item {
    min-height: 3.6rem;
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
</style>
