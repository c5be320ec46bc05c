<script lang="ts">
  import { source } from './source.svelte.ts';

  const { disabled = false }: { disabled?: boolean } = $props();
</script>

{#if source.among.length > 0}
  <label>
    <span class="muted">Marks by</span>
    <select
      {disabled}
      value={source.run?.id ?? ''}
      onchange={({ currentTarget }) => source.choose(currentTarget.value)}
    >
      <option value="">Lexicon</option>
      {#each source.among as { id, name } (id)}<option value={id}>{name}</option>{/each}
    </select>
  </label>
{/if}

<style>
  label {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    white-space: nowrap;
  }

  select {
    min-width: 0;
    max-width: 12rem;
  }
</style>
