<!-- @component What the project's models are to do, and the way in for a table of referrals. -->
<script lang="ts">
  import type { DataSummary } from '../../store/records.ts';
  import { TASK_NAMES } from '../../tasks/descriptions.ts';
  import type { TaskName } from '../../tasks/options.ts';
  import { callProject } from '../connection.ts';
  import { isBusy } from '../job.svelte.ts';
  import { kindOf, KINDS } from '../kinds.ts';
  import { project } from '../start/project.svelte.ts';
  import Chips from '../ui/chips.svelte';
  import FileButton from '../ui/file-button.svelte';
  import { notes } from './notes.svelte.ts';
  import { pickedSource } from './sources.ts';

  const NAMES = new Set([...(Object.keys(KINDS) as TaskName[]), ...TASK_NAMES]);
  const TASKS = [...NAMES].map((value) => ({ value, title: KINDS[value]?.title ?? value }));

  const { summary }: { summary: DataSummary } = $props();
  const { task, patients } = $derived(summary);

  function choose(task: TaskName): void {
    void notes.job.run(async () => {
      await callProject(({ settings }) => settings.set('task', task));
      await project.refresh();
    });
  }
</script>

<section class="card" aria-label="Task">
  <Chips
    label="What the model does"
    choices={TASKS}
    chosen={task}
    busy={isBusy()}
    onpick={choose}
  />
  <p class="muted">{kindOf(summary).about}</p>
  {#if task === 'triage' || (task === 'classify' && patients > 0)}
    <FileButton onpick={(files) => notes.pickReferrals(pickedSource(files))}>
      Add a referrals table
    </FileButton>
  {/if}
</section>

<style>
  section {
    flex-flow: row wrap;
    align-items: center;
    gap: 0.6rem 1rem;
    padding-block: 0.6rem;
  }

  p {
    flex: 1 1 18rem;
  }
</style>
