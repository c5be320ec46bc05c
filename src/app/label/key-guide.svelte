<script lang="ts">
  import type { View } from './protocol.ts';

  const { view }: { view: View } = $props();
  const COMMAND = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl';

  const own = $derived(
    view.mode === 'spans'
      ? [
          ['← → ↑ ↓', 'select'],
          ['Shift ← →', 'extend'],
          ['Alt', 'by letter'],
          ['1–9', 'mark'],
          ['Del', 'remove'],
          [', .', 'back, skip'],
        ]
      : [
          ['1–9', view.scheme.several ? 'tick a class' : 'choose a class'],
          ['a–z', 'find one'],
          ['Enter', 'accept'],
          ['← →', 'back, skip'],
          ['Del', 'clear'],
        ],
  );
  const keys = $derived([
    ...own,
    [`${COMMAND} Z`, 'undo'],
    [`${COMMAND} Y`, 'redo'],
    ['/', 'search'],
    [';', view.mode === 'spans' ? 'whole note' : 'text spans'],
  ]);
</script>

<ul class="row hint" aria-label="Keys">
  {#each keys as [key, meaning] (key)}<li><kbd>{key}</kbd> {meaning}</li>{/each}
</ul>

<style>
  ul {
    justify-content: center;
    gap: 0.3rem 1rem;
    padding: 0;
    list-style: none;
  }
</style>
