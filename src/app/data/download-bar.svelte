<!-- @component A choice of format, and the button that has the project worker write the file. -->
<script lang="ts" generics="Format">
  import type { Snippet } from 'svelte';
  import { isBusy, Job } from '../job.svelte.ts';
  import JobStatus from '../ui/job-status.svelte';
  import Notice from '../ui/notice.svelte';
  import { saveFile } from '../ui/save-file.ts';
  import type { Report, Written } from '../worker/protocol.ts';

  interface Props {
    /** In the plural. */
    noun: string;
    choices: readonly { format: Format; title: string; ending: string }[];
    write: (format: Format, report: Report) => Promise<Written>;
    children: Snippet;
  }

  const { noun, choices, write, children }: Props = $props();
  const job = new Job('project');
  let chosen = $state(0);
  let warnings = $state.raw<readonly string[]>([]);

  function download(): void {
    if (isBusy()) return;
    const { format, ending } = choices[chosen];
    warnings = [];
    void job.run(async (report) => {
      const written = await write(format, report);
      warnings = written.warnings;
      saveFile(written.blob, `bedside-${noun}${ending}`);
    });
  }
</script>

<section class="card" aria-label="Download">
  <div class="row">
    <label for="format">Save a copy as</label>
    <select id="format" bind:value={chosen}>
      {#each choices as { title }, at (at)}<option value={at}>{title}</option>{/each}
    </select>
    <button aria-disabled={isBusy()} onclick={download}>Download the {noun}</button>
    {@render children()}
  </div>
  <JobStatus {job} retry={download} />
  {#each warnings as warning (warning)}<Notice kind="warning">{warning}</Notice>{/each}
</section>

<style>
  section {
    padding-block: 0.6rem;
  }
</style>
