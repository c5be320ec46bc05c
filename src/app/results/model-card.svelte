<script lang="ts">
  import type { SavedRun } from '../../store/records.ts';
  import { TERMS_FILE } from '../../tasks/archive.ts';
  import { descriptionOf } from '../../tasks/descriptions.ts';
  import { fileSize } from '../format.ts';
  import ConfirmButton from '../ui/confirm-button.svelte';
  import DownloadButton from './download-button.svelte';
  import PeftButton from './peft-button.svelte';
  import RunName from './run-name.svelte';
  import { runs } from './runs.svelte.ts';

  const { run }: { run: SavedRun } = $props();
  const description = $derived(descriptionOf(run.summary.task));
</script>

<section class="card">
  <div class="row spread">
    <h2>Keep or share this model</h2>
    <label class="name hint">Name <RunName {run} /></label>
  </div>
  <p>
    The download is a {fileSize(run.archive.size)} zip that this app and the command line can open.
  </p>
  <p>
    {#if description.labelColumn}It holds the learned weights, the label and column names, the
      settings and the scores, but no notes.{:else}What it holds: {description
        .card(run.summary)
        .contents.replaceAll('`', '')}{/if}
    {#if description.labelColumn && run.contents.some(({ file }) => file === TERMS_FILE)}
      It also lists the baseline’s words and phrases, each found in the notes of at least three
      patients, or in three notes if the file named no patients. What looks like a name or a record
      number is left out, but one written another way can be among them.
    {/if}
  </p>
  <p>Weights can still reflect their training data, so share it as your local rules allow.</p>
  <ul class="bullets hint" aria-label="Files in the download">
    {#each run.contents as { file, size } (file)}
      <li><code>{file}</code> {fileSize(size)}</li>
    {/each}
  </ul>
  <div class="row actions">
    <DownloadButton {run} />
    <PeftButton {run} />
    <span></span>
    <ConfirmButton
      action="Delete this run"
      warning="This removes the model and its scores from this browser, and cannot be undone."
      onconfirm={() => runs.remove(run.id)}
    />
  </div>
</section>

<style>
  ul {
    columns: 17rem;
  }

  code {
    color: var(--text);
  }

  .actions {
    margin-top: auto;
  }

  .name {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    white-space: nowrap;
  }

  span {
    flex: 1;
  }
</style>
