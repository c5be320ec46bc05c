<!-- @component The Label screen's note, with arcs that can be edited. -->
<script lang="ts">
  import type { Document } from '../../../data/document.ts';
  import { labeller } from '../../label/labeller.ts';
  import ArcText from '../drawing/arc-text.svelte';
  import { drawingOf } from '../links.ts';
  import { handles } from './intents.ts';
  import { linker } from './linker.svelte.ts';

  const { note, labels }: { note: Document; labels: readonly string[] } = $props();
  const graph = $derived(drawingOf(note));

  $effect(() => () => linker.end());
</script>

<ArcText
  text={note.text}
  {graph}
  {labels}
  {handles}
  selection={labeller.selection}
  chosen={linker.chosen}
/>
