<!-- @component A modal card, open for as long as it is mounted. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { title, onclose, children }: { title: string; onclose: () => void; children: Snippet } =
    $props();
  const id = $props.id();

  function open(dialog: HTMLDialogElement): () => void {
    const opener = document.activeElement as HTMLElement | null;
    dialog.showModal();
    // Only a dialog that is closed, not one that is removed, gives the focus back by itself.
    return () => opener?.focus();
  }
</script>

<dialog aria-labelledby={id} {onclose} {@attach open}>
  <div class="card">
    <h2 {id}>{title}</h2>
    {@render children()}
  </div>
</dialog>

<style>
  dialog {
    width: 30rem;
    margin: auto;
    padding: 0;
    border: 0;
    background: none;
    color: inherit;
    text-align: left;
  }

  dialog::backdrop {
    background: rgb(0 0 0 / 45%);
  }

  dialog :global(.actions) {
    justify-content: end;
  }
</style>
