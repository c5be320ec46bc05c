<!-- @component A control between its label and its hint. The control spreads what it is given. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    hint?: string | Snippet;
    /** A sentence on why the value will not do. */
    problem?: string;
    children: Snippet<[{ id: string; 'aria-describedby'?: string; 'aria-invalid': boolean }]>;
  }

  const { label, hint, problem, children }: Props = $props();
  const id = $props.id();
  const hintId = $derived(hint || problem ? `${id}-hint` : undefined);
</script>

<div>
  <label for={id}>{label}</label>
  {@render children({ id, 'aria-describedby': hintId, 'aria-invalid': problem !== undefined })}
  {#if hintId}
    <p id={hintId} class="hint">
      {#if problem}<strong>{problem}</strong>{/if}
      {#if typeof hint === 'string'}{hint}{:else}{@render hint?.()}{/if}
    </p>
  {/if}
</div>

<style>
  label {
    display: block;
    margin-bottom: 0.2rem;
    font-weight: 550;
  }

  p {
    margin-top: 0.25rem;
  }

  strong {
    color: var(--error);
  }

  div :global(textarea) {
    width: 100%;
  }

  div :global([aria-invalid='true']) {
    border-color: var(--error);
  }
</style>
