<script lang="ts">
  import { onMount } from 'svelte';
  import { askToPersist, isPersisted } from '../../store/persistence.ts';

  let safe = $state(true);
  let declined = $state(false);

  async function ask(): Promise<void> {
    safe = await askToPersist();
    declined = !safe;
  }

  onMount(async () => void (safe = await isPersisted()));
</script>

<p class="hint" aria-live="polite">
  These are only in this browser, so export any that matter.
  {#if declined}
    It declined. Chrome and Edge agree once you bookmark or install Bedside.
  {:else if !safe}
    It may erase them if the disk fills.
  {/if}
  {#if !safe && isSecureContext}<button onclick={ask}>Ask it to keep them</button>{/if}
</p>

<style>
  button {
    padding: 0.1rem 0.6rem;
    border-color: var(--line);
    font-size: inherit;
  }
</style>
