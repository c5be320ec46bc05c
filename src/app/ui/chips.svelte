<!-- @component A few buttons, of which one is pressed. -->
<script lang="ts" generics="Value">
  import { whole } from '../format.ts';

  interface Props {
    label: string;
    choices: readonly { value: Value; title: string; count?: number; disabled?: boolean }[];
    chosen: Value;
    /** None can be picked for now. Each keeps its place in the order of focus. */
    busy?: boolean;
    onpick: (value: Value) => void;
  }

  const { label, choices, chosen, busy, onpick }: Props = $props();
</script>

<div class="row" role="group" aria-label={label}>
  {#each choices as { value, title, count, disabled } (title)}
    <button
      class="chip"
      aria-pressed={value === chosen}
      aria-disabled={busy}
      {disabled}
      onclick={() => busy || onpick(value)}
    >
      {title}
      {#if count !== undefined}<span class="muted">{whole(count)}</span>{/if}
    </button>
  {/each}
</div>
