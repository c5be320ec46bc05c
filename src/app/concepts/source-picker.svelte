<script lang="ts">
  import type { Model } from './protocol.ts';
  import { nameOf, source } from './source.svelte.ts';

  const { disabled = false }: { disabled?: boolean } = $props();
  const choices = $derived([
    ...source.among.flatMap(({ id, name }) =>
      [false, true].map((alone) => ({ id, alone, title: nameOf(name, alone) })),
    ),
    { id: '', alone: false, title: 'Lexicon' },
  ]);
  const { run = '', alone = false } = $derived<Partial<Model>>(source.model ?? {});

  function choose(index: number): void {
    source.choose(choices[index].id, choices[index].alone);
  }
</script>

{#if source.among.length > 0}
  <label>
    <span class="muted">Marks by</span>
    <select
      {disabled}
      value={choices.findIndex((each) => each.id === run && each.alone === alone)}
      onchange={({ currentTarget }) => choose(currentTarget.selectedIndex)}
    >
      {#each choices as { title }, index (index)}<option value={index}>{title}</option>{/each}
    </select>
  </label>
{/if}

<style>
  label {
    display: flex;
    align-items: center;
    flex-wrap: wrap;
    gap: 0.1rem 0.5rem;
    white-space: nowrap;
  }

  select {
    width: 13.5rem;
    max-width: 100%;
  }
</style>
