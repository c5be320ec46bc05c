<script lang="ts">
  import { count } from '../../count.ts';
  import type { Source } from '../../store/records.ts';
  import Notice from '../ui/notice.svelte';

  const NAMED = 5;

  const { source }: { source: Source } = $props();
  const { name, skipped, skippedRows, warnings } = $derived(source);
  const named = $derived(
    skippedRows.slice(0, NAMED).map(({ place, reason }) => `${place} (${reason})`),
  );
</script>

{#if skipped > 0}
  <Notice kind="warning">
    {count(skipped, 'part')} of {name} could not be read, and will have no answer:
    {named.join(', ')}{skipped > NAMED ? ` and ${skipped - NAMED} more` : ''}.
  </Notice>
{/if}
{#if warnings.length > 0}<Notice kind="warning">{warnings.slice(0, NAMED).join(' ')}</Notice>{/if}
