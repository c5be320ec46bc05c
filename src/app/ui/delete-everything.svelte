<script lang="ts">
  import { stopExpecting } from '../../store/persistence.ts';
  import { callProject, endWorker } from '../connection.ts';
  import { Job } from '../job.svelte.ts';
  import { project } from '../start/project.svelte.ts';
  import ConfirmButton from './confirm-button.svelte';
  import Failure from './failure.svelte';

  const job = new Job('project');

  async function erase(): Promise<void> {
    endWorker();
    await callProject(({ library }) => library.removeEverything());
    stopExpecting();
    project.leave();
  }
</script>

<ConfirmButton
  action="Delete everything"
  warning="This removes every project, with its notes, labels and trained models, and the base models from this browser. It cannot be undone. Your own files are not touched."
  onconfirm={() => job.run(erase)}
/>
<Failure error={job.error} />
