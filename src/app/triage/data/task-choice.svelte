<!-- @component What the project's models are to do, and the way in for a table of referrals. -->
<script lang="ts">
  import type { DataSummary } from '../../../store/records.ts';
  import type { TaskName } from '../../../tasks/options.ts';
  import { callProject } from '../../connection.ts';
  import { notes } from '../../data/notes.svelte.ts';
  import { pickedSource } from '../../data/sources.ts';
  import { isBusy } from '../../job.svelte.ts';
  import { project } from '../../start/project.svelte.ts';
  import FileButton from '../../ui/file-button.svelte';

  const TASKS: [task: TaskName, title: string][] = [
    ['classify', 'Sort notes'],
    ['triage', 'Triage referrals'],
  ];

  const { summary }: { summary: DataSummary } = $props();
  const { task, referrals, patients } = $derived(summary);

  function choose(task: TaskName): void {
    if (isBusy()) return;
    void notes.job.run(async () => {
      await callProject(({ settings }) => settings.set('task', task));
      await project.refresh();
    });
  }
</script>

<section class="card" aria-label="Task">
  <div class="row" role="group" aria-label="What the model does">
    {#each TASKS as [each, title] (each)}
      <button class="chip" aria-pressed={each === task} onclick={() => choose(each)}>
        {title}
      </button>
    {/each}
  </div>
  <p class="muted">
    {#if referrals}
      A newer export updates these referrals, and adds new ones to the queue.
    {:else if task === 'triage'}
      Each row is read as one whole history, and its label as the team. Or build histories from
      dated notes and a table of referrals.
    {:else}
      Each note gets a label. To suggest a team from a patient’s whole history, choose triage.
    {/if}
  </p>
  {#if task === 'triage' || patients > 0}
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
