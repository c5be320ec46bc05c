<script lang="ts">
  import type { AnyDesk } from './desk.svelte.ts';

  const { desk }: { desk: AnyDesk } = $props();
</script>

<button aria-disabled={!desk.view?.can.undo} onclick={() => desk.do({ type: 'undo' })}>Undo</button>
<button aria-disabled={!desk.view?.can.redo} onclick={() => desk.do({ type: 'redo' })}>Redo</button>
