<script lang="ts" generics="Value">
  import { whole } from '../format.ts';
  import { keepFocus } from '../ui/keys.ts';

  interface Props {
    label: string;
    tabs: readonly { value: Value; title: string; count?: number }[];
    value: Value;
    onpick: (value: Value) => void;
  }

  const { label, tabs, value, onpick }: Props = $props();
</script>

<div role="group" aria-label={label}>
  {#each tabs as tab (tab.value)}
    <button
      aria-pressed={tab.value === value}
      onclick={() => onpick(tab.value)}
      onmousedown={keepFocus}
    >
      {tab.title}
      {#if tab.count !== undefined}<span class="hint">{whole(tab.count)}</span>{/if}
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    padding-inline: 0.25rem;
    border-bottom: 1px solid var(--line);
  }

  button {
    margin-bottom: -1px;
    padding: 0.55rem 0.45rem 0.45rem;
    border: 0;
    border-bottom: 2px solid transparent;
    border-radius: 0;
    outline-offset: -2px;
    background: none;
    color: var(--muted);
    font-size: 0.93rem;
  }

  [aria-pressed='true'] {
    border-color: var(--accent);
    color: var(--text);
  }
</style>
