<script lang="ts">
  import { isBusy } from '../job.svelte.ts';
  import Dialog from './dialog.svelte';

  interface Props {
    action: string;
    /** The dialog's title, if the action alone says too little. */
    question?: string;
    warning: string;
    onconfirm: () => void;
  }

  const { action, question, warning, onconfirm }: Props = $props();
  let asking = $state(false);

  function confirm(): void {
    asking = false;
    onconfirm();
  }
</script>

<button class="danger" disabled={isBusy()} onclick={() => (asking = true)}>{action}</button>

{#if asking}
  <Dialog title={question ?? `${action}?`} onclose={() => (asking = false)}>
    <p>{warning}</p>
    <div class="row actions">
      <button onclick={() => (asking = false)}>Cancel</button>
      <button class="danger" onclick={confirm}>Delete</button>
    </div>
  </Dialog>
{/if}
