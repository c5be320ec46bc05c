<script lang="ts">
  import type { DocumentFormat } from '../../data/write.ts';
  import { callProject } from '../connection.ts';
  import DownloadBar from './download-bar.svelte';

  const CHOICES: { format: DocumentFormat; title: string; ending: string }[] = [
    { format: 'jsonl', title: 'JSON Lines', ending: '.jsonl' },
    { format: 'csv', title: 'CSV', ending: '.csv' },
    { format: 'xlsx', title: 'Excel', ending: '.xlsx' },
    { format: 'brat', title: 'brat (zip)', ending: '-brat.zip' },
    { format: 'conll', title: 'CoNLL', ending: '.conll' },
  ];
</script>

<DownloadBar
  noun="notes"
  choices={CHOICES}
  write={(format, report) => callProject(({ notes }) => notes.download(format, report))}
>
  <span class="hint">It has your labels. Nothing in it is anonymised.</span>
</DownloadBar>
