<script lang="ts">
  import { deleteEverything } from '../../store/database.ts';
  import { endWorker } from '../connection.ts';
  import { runs } from '../results/runs.svelte.ts';
  import { go } from '../route.svelte.ts';
  import ConfirmButton from './confirm-button.svelte';

  async function erase(): Promise<void> {
    endWorker();
    await deleteEverything();
    runs.unsaved.clear();
    go('Data');
    // Reloading also drops every note that is only in memory.
    location.reload();
  }
</script>

<ConfirmButton
  action="Delete everything"
  warning="This removes the notes, every trained model and the base models from this browser, and cannot be undone. Your own files are not touched."
  onconfirm={erase}
/>
