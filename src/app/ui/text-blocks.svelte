<!-- @component Paragraphs and tables that a task's description wrote. -->
<script lang="ts">
  import type { Block } from '../../tasks/description.ts';
  import ScrollRegion from './scroll-region.svelte';

  const { blocks, label }: { blocks: readonly Block[]; label: string } = $props();
</script>

{#each blocks as block, index (index)}
  {#if typeof block === 'string'}
    <p>{block}</p>
  {:else}
    {const [titles, ...rows] = $derived(block)}
    <ScrollRegion label="{label}, part {index + 1}">
      <table>
        <thead>
          <tr>
            {#each titles as title, column (column)}
              {#if title}<th>{title}</th>{:else}<td></td>{/if}
            {/each}
          </tr>
        </thead>
        <tbody>
          {#each rows as [name, ...cells], row (row)}
            <tr>
              <th scope="row">{name}</th>
              {#each cells as cell, column (column)}<td>{cell}</td>{/each}
            </tr>
          {/each}
        </tbody>
      </table>
    </ScrollRegion>
  {/if}
{/each}
