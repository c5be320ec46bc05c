<script lang="ts">
  import type { DocumentFormat } from '../../data/write.ts';
  import { callProject } from '../connection.ts';
  import { isBusy, Job } from '../job.svelte.ts';
  import JobStatus from '../ui/job-status.svelte';
  import Notice from '../ui/notice.svelte';

  const CHOICES: { format: DocumentFormat; title: string; ending: string }[] = [
    { format: 'jsonl', title: 'JSON Lines', ending: '.jsonl' },
    { format: 'csv', title: 'CSV', ending: '.csv' },
    { format: 'xlsx', title: 'Excel', ending: '.xlsx' },
    { format: 'brat', title: 'brat (zip)', ending: '-brat.zip' },
    { format: 'conll', title: 'CoNLL', ending: '.conll' },
  ];

  /** Some browsers fetch the address only once the user has said where to save. */
  const KEEP_MILLISECONDS = 60_000;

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
      const href = URL.createObjectURL(written.blob);
      const anchor = document.createElement('a');
      Object.assign(anchor, { href, download: `bedside-notes${ending}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), KEEP_MILLISECONDS);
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
    <span class="hint">Nothing in the copy is anonymised.</span>
  </div>
  <JobStatus {job} retry={download} />
  {#each warnings as warning (warning)}<Notice kind="warning">{warning}</Notice>{/each}
</section>

<style>
  select {
    width: auto;
  }
</style>
