<!-- @component One quiet line on the stored copy of the app. -->
<script lang="ts">
  import { installation } from './installation.svelte.ts';

  const { copy, stocking, updateWaiting } = $derived(installation);
</script>

<span role="status" aria-label="Offline use">
  {#if updateWaiting}
    A new version is ready: it starts once you have closed every Bedside tab.
  {:else if copy === 'saved' && !stocking}
    The app is saved for use offline.
    {#if !crossOriginIsolated}It will run faster, on several cores, once reloaded.{/if}
  {:else if copy !== 'unavailable'}
    Saving the app for use offline…
  {/if}
</span>
