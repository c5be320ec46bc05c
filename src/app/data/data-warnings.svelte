<script lang="ts">
  import { count } from '../../count.ts';
  import type { DataSummary } from '../../store/records.ts';
  import { whole } from '../format.ts';
  import Notice from '../ui/notice.svelte';

  const SHOWN = 3;

  const { summary }: { summary: DataSummary } = $props();
  const { skipped, conflicts, lists } = $derived(summary);
  const warnings = $derived(
    [
      skipped > 0 &&
        `${count(skipped, 'item')} could not be read; the list “Skipped” gives the reason for ${
          skipped > lists.skipped ? `the first ${whole(lists.skipped)}` : 'each'
        }.`,
      conflicts > 0 &&
        `Copies of ${count(conflicts, 'text')} have different labels; “Conflicting labels” lists them.`,
      ...new Set([...summary.warnings, ...(summary.referrals?.warnings ?? [])]),
    ].filter((warning) => warning !== false),
  );
</script>

{#snippet lines(some: readonly string[])}
  {#each some as warning (warning)}<span>{warning}</span>{/each}
{/snippet}

{#snippet rest()}
  {#if warnings.length > SHOWN}
    <details>
      <summary>{count(warnings.length - SHOWN, 'more warning')}</summary>
      {@render lines(warnings.slice(SHOWN))}
    </details>
  {/if}
{/snippet}

{#if warnings.length > 0}
  <Notice kind="warning" actions={rest}>{@render lines(warnings.slice(0, SHOWN))}</Notice>
{/if}

<style>
  span {
    display: block;
  }

  span:not(:first-child) {
    margin-top: 0.2rem;
  }
</style>
