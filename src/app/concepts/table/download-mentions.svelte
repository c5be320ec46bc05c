<script lang="ts">
  import type { Snippet } from 'svelte';
  import DownloadBar from '../../data/download-bar.svelte';
  import { callProject } from '../../connection.ts';
  import type { DownloadFormat } from '../protocol.ts';
  import { source } from '../source.svelte.ts';

  const CHOICES: { format: DownloadFormat; title: string; ending: string }[] = [
    { format: 'csv', title: 'CSV, a row a mention', ending: '.csv' },
    { format: 'xlsx', title: 'Excel, a row a mention', ending: '.xlsx' },
    { format: 'jsonl', title: 'JSON Lines', ending: '.jsonl' },
    { format: 'brat', title: 'brat (zip)', ending: '-brat.zip' },
  ];

  /** The children go at the far end. */
  const { children }: { children: Snippet } = $props();
  let affirmedOnly = $state(false);
</script>

<DownloadBar
  noun="mentions"
  choices={CHOICES}
  write={(format, report) =>
    callProject(({ concepts }) =>
      concepts.download({ format, affirmedOnly }, source.model, report),
    )}
>
  <label class="row"><input type="checkbox" bind:checked={affirmedOnly} /> Affirmed only</label>
  {@render children()}
</DownloadBar>

<style>
  label {
    flex: 1;
    flex-wrap: nowrap;
    white-space: nowrap;
  }
</style>
