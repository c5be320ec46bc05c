<script lang="ts">
  import type { SavedRun } from '../../../store/records.ts';
  import { callProject } from '../../connection.ts';
  import Loaded from '../../ui/loaded.svelte';
  import PairedVerdict from './paired-verdict.svelte';

  const { pair }: { pair: readonly SavedRun[] } = $props();
  const [first, second] = $derived(pair.map(({ id }) => id));
</script>

<Loaded promise={callProject((project) => project.review.compare(first, second))}>
  {#snippet children(paired)}<PairedVerdict {pair} {paired} />{/snippet}
</Loaded>
