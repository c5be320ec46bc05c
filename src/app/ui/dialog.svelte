<!-- @component A modal card, open for as long as it is mounted. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    width?: string;
    onclose: () => void;
    children: Snippet;
  }

  const { title, width = '30rem', onclose, children }: Props = $props();
  const id = $props.id();

  function open(dialog: HTMLDialogElement): () => void {
    const opener = document.activeElement as HTMLElement | null;
    dialog.showModal();
    // Only a dialog that is closed, not one that is removed, gives the focus back by itself.
    return () => opener?.focus();
  }
</script>

<dialog style:width aria-labelledby={id} {onclose} {@attach open}>
  <div class="card">
    <h2 {id} translate="no">{title}</h2>
    {@render children()}
  </div>
</dialog>

<style>
  dialog {
    text-align: left;
  }

  dialog :global(.actions) {
    justify-content: end;
  }
</style>
