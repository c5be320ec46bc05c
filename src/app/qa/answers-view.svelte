<script lang="ts">
  import OnReadings from '../results/on-readings.svelte';
  import type { RunProps } from '../tasks/views.ts';
  import AnswerBrowser from './answer-browser.svelte';

  const { run }: RunProps<'qa'> = $props();
</script>

<OnReadings {run}>
  {#snippet children(readings)}<AnswerBrowser {readings} />{/snippet}
</OnReadings>
