<script lang="ts">
  import OnReadings from '../../results/on-readings.svelte';
  import type { RunProps } from '../../tasks/views.ts';
  import ErrorBrowser from './error-browser.svelte';

  const { run }: RunProps<'relations'> = $props();
  const kind = $derived(run.summary.report.scores?.kind);
</script>

<OnReadings {run}>
  {#snippet children(readings)}{#if kind}<ErrorBrowser {readings} {kind} />{/if}{/snippet}
</OnReadings>
