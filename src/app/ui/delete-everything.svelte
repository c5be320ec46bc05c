<script lang="ts">
  import { callProject, endWorker } from '../connection.ts';
  import { runs } from '../results/runs.svelte.ts';
  import { project } from '../start/project.svelte.ts';
  import ConfirmButton from './confirm-button.svelte';

  async function erase(): Promise<void> {
    endWorker();
    await callProject(({ library }) => library.removeEverything());
    runs.unsaved.clear();
    project.close();
  }
</script>

<ConfirmButton
  action="Delete everything"
  warning="This removes the notes, every trained model and the base models from this browser, and cannot be undone. Your own files are not touched."
  onconfirm={erase}
/>
