<script lang="ts">
  import type { Interval } from '../../train/metrics.ts';
  import { decimal } from '../format.ts';

  const { value, interval }: { value?: number; interval?: Interval } = $props();
</script>

<td>
  {#if value !== undefined && interval}
    {decimal(value)}
    <span class="hint">({decimal(interval.low)}–{decimal(interval.high)})</span>
  {:else}
    —
  {/if}
</td>

<style>
  td {
    white-space: nowrap;
  }
</style>
