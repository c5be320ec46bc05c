<!-- @component What the engine has done by itself about a fault of its device. -->
<script lang="ts">
  import { computer } from '../computer/computer.svelte.ts';
  import Notice from '../ui/notice.svelte';
</script>

{#if computer.recovery}
  <div role="status" aria-label="Recovery">
    <Notice kind="warning">
      {computer.recovery} Your labels and models are safe.
      {#snippet actions()}
        <button onclick={() => (computer.recovery = undefined)}>Dismiss</button>
      {/snippet}
    </Notice>
  </div>
{/if}
