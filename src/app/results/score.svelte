<script lang="ts">
  import type { Interval } from '../../train/metrics.ts';

  const { value, interval }: { value?: number; interval?: Interval } = $props();
</script>

<td>
  {#if value !== undefined && interval}
    {value.toFixed(2)}
    <span class="hint">({interval.low.toFixed(2)}–{interval.high.toFixed(2)})</span>
  {:else}
    —
  {/if}
</td>

<style>
  td {
    white-space: nowrap;
  }
</style>
