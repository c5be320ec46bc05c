<script lang="ts">
  import { isBusy } from '../job.svelte.ts';

  const { action, warning, onconfirm }: { action: string; warning: string; onconfirm: () => void } =
    $props();
  const id = $props.id();
  let dialog: HTMLDialogElement;

  function confirm(): void {
    dialog.close();
    onconfirm();
  }
</script>

<button class="danger" disabled={isBusy()} onclick={() => dialog.showModal()}>{action}</button>
<dialog bind:this={dialog} aria-labelledby={id}>
  <div class="card">
    <h2 {id}>{action}?</h2>
    <p>{warning}</p>
    <div class="row">
      <button onclick={() => dialog.close()}>Cancel</button>
      <button class="danger" onclick={confirm}>Delete</button>
    </div>
  </div>
</dialog>

<style>
  dialog {
    width: 28rem;
  }

  .row {
    justify-content: end;
  }
</style>
