<script lang="ts">
  import { count } from '../../count.ts';
  import type { DataSummary } from '../../store/records.ts';
  import Notice from '../ui/notice.svelte';

  const SHOWN = 3;

  const { summary }: { summary: DataSummary } = $props();
  const { skipped, conflicts, lists } = $derived(summary);
  const warnings = $derived(
    [
      skipped > 0 &&
        `${count(skipped, 'item')} could not be read; the list “Skipped” gives the reason for ${
          skipped > lists.skipped ? `the first ${lists.skipped.toLocaleString('en')}` : 'each'
        }.`,
      conflicts > 0 &&
        `Copies of ${count(conflicts, 'text')} have different labels; “Conflicting labels” lists them.`,
      ...summary.warnings,
    ].filter((warning) => warning !== false),
  );
</script>

{#snippet notices(some: readonly string[])}
  {#each some as warning (warning)}<Notice kind="warning">{warning}</Notice>{/each}
{/snippet}

{@render notices(warnings.slice(0, SHOWN))}
{#if warnings.length > SHOWN}
  <details>
    <summary>{count(warnings.length - SHOWN, 'more warning')}</summary>
    <div class="stack">{@render notices(warnings.slice(SHOWN))}</div>
  </details>
{/if}

<style>
  details .stack {
    margin-top: 0.75rem;
  }
</style>
