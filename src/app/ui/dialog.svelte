<!-- @component A modal card, open for as long as it is mounted. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    wide?: boolean;
    onclose: () => void;
    children: Snippet;
  }

  const { title, wide = false, onclose, children }: Props = $props();
  const id = $props.id();

  function open(dialog: HTMLDialogElement): () => void {
    const opener = document.activeElement as HTMLElement | null;
    dialog.showModal();
    // Only a dialog that is closed, not one that is removed, gives the focus back by itself.
    return () => opener?.focus();
  }
</script>

<dialog class={{ wide }} aria-labelledby={id} {onclose} {@attach open}>
  <div class="card">
    <h2 {id}>{title}</h2>
    {@render children()}
  </div>
</dialog>

<style>
  dialog {
    width: 30rem;
    text-align: left;
  }

  .wide {
    width: 44rem;
  }

  dialog :global(.actions) {
    justify-content: end;
  }
</style>
