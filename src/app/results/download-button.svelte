<script lang="ts">
  import type { SavedRun } from '../../store/records.ts';
  import { link } from '../route.svelte.ts';

  const { run }: { run: SavedRun } = $props();
  const day = $derived(new Date(run.created).toISOString().slice(0, 10));

  function offer(anchor: HTMLAnchorElement): () => void {
    const address = URL.createObjectURL(run.archive);
    anchor.href = address;
    return () => URL.revokeObjectURL(address);
  }
</script>

<a class="button" href={link('Results')} download="bedside-model-{day}.zip" {@attach offer}>
  Download the model
</a>
