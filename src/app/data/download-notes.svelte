<script lang="ts">
  import type { DocumentFormat } from '../../data/write.ts';
  import { callProject } from '../connection.ts';
  import { isBusy, Job } from '../job.svelte.ts';
  import JobStatus from '../ui/job-status.svelte';
  import Notice from '../ui/notice.svelte';
  import { saveFile } from '../ui/save-file.ts';

  const CHOICES: { format: DocumentFormat; title: string; ending: string }[] = [
    { format: 'jsonl', title: 'JSON Lines', ending: '.jsonl' },
    { format: 'csv', title: 'CSV', ending: '.csv' },
    { format: 'xlsx', title: 'Excel', ending: '.xlsx' },
    { format: 'brat', title: 'brat (zip)', ending: '-brat.zip' },
    { format: 'conll', title: 'CoNLL', ending: '.conll' },
  ];

  const job = new Job('project');
  let choice = $state.raw(CHOICES[0]);
  let warnings = $state.raw<readonly string[]>([]);

  function download(): void {
    if (isBusy()) return;
    const { format, ending } = choice;
    warnings = [];
    void job.run(async (report) => {
      const written = await callProject((project) => project.notes.download(format, report));
      warnings = written.warnings;
      saveFile(written.blob, `bedside-notes${ending}`);
    });
  }
</script>

<section class="card" aria-label="Download">
  <div class="row">
    <label for="format">Save a copy as</label>
    <select id="format" bind:value={choice}>
      {#each CHOICES as each (each)}<option value={each}>{each.title}</option>{/each}
    </select>
    <button aria-disabled={isBusy()} onclick={download}>Download the notes</button>
    <span class="hint">It has your labels. Nothing in it is anonymised.</span>
  </div>
  <JobStatus {job} retry={download} />
  {#each warnings as warning (warning)}<Notice kind="warning">{warning}</Notice>{/each}
</section>

<style>
  select {
    width: auto;
  }
</style>
