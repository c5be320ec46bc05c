<!-- @component Joins the lexicon panels to the project. -->
<script lang="ts">
  import { callProject } from '../connection.ts';
  import { describeError, Job } from '../job.svelte.ts';
  import { project } from '../start/project.svelte.ts';
  import JobProgress from '../ui/job-progress.svelte';
  import Notice from '../ui/notice.svelte';
  import LexiconPanels from './lexicons/lexicon-panels.svelte';
  import type { LexiconService } from './service/lexicon-service.ts';

  const job = new Job('project');
  let stored = $state.raw<Awaited<ReturnType<LexiconService['list']>>>();

  async function look(): Promise<void> {
    stored = await callProject(({ lexicons }) => lexicons.list());
  }

  async function change(made: Promise<unknown>): Promise<void> {
    await made;
    await Promise.all([look(), project.refresh()]);
  }

  async function add(picked: File[]): Promise<void> {
    const files = picked.map((blob) => ({ name: blob.name, blob }));
    await change(job.run((report) => callProject(({ lexicons }) => lexicons.add(files, report))));
    if (job.error instanceof Error) throw job.error;
  }
</script>

{#if job.running}<div class="card"><JobProgress {job} /></div>{/if}
{#await look() then}
  {#if stored}
    <LexiconPanels
      {...stored}
      onadd={add}
      onremove={(id) => change(callProject(({ lexicons }) => lexicons.remove(id)))}
      onchange={(settings) =>
        change(callProject(({ lexicons }) => lexicons.configure($state.snapshot(settings))))}
      tryText={(text) => callProject(({ lexicons }) => lexicons.tryText(text))}
    />
  {/if}
{:catch error}
  <Notice kind="error">{describeError(error)}</Notice>
{/await}
