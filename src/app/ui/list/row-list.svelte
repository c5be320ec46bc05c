<script lang="ts">
  import ListBox from './list-box.svelte';
  import type { PagedList } from './paged-list.svelte.ts';

  type List = Pick<PagedList, 'length' | 'chosen' | 'at'> & Partial<Pick<PagedList, 'show'>>;

  const { list, label }: { list: List; label: string } = $props();
</script>

<ListBox {list} {label}>
  {#snippet row(index)}
    {const own = $derived(list.at(index))}
    <div class="heading hint">
      <span class="clipped">{own?.name}</span> <span class="clipped">{own?.label}</span>
    </div>
    <div class="text clipped">{own?.text}</div>
  {/snippet}
</ListBox>

<style>
  .heading {
    display: flex;
    justify-content: space-between;
    gap: 0.75rem;
  }

  span:first-child {
    flex-shrink: 0;
    max-width: 50%;
  }

  span:last-child {
    font-weight: 550;
  }
</style>
