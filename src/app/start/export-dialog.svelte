<script lang="ts">
  import type { ProjectInfo } from '../../store/records.ts';
  import { callProject } from '../connection.ts';
  import InputField from '../form/input-field.svelte';
  import { Job } from '../job.svelte.ts';
  import Dialog from '../ui/dialog.svelte';
  import Failure from '../ui/failure.svelte';
  import JobProgress from '../ui/job-progress.svelte';
  import { saveFile } from '../ui/save-file.ts';

  const SHORTEST_PASSPHRASE = 8;

  const { info, onclose }: { info: ProjectInfo; onclose: () => void } = $props();
  const job = new Job('project');
  let passphrase = $state('');
  let again = $state('');

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const done = await job.run(async (report) => {
      const blob = await callProject(({ files }) => files.export(info, passphrase, report));
      saveFile(blob, `${info.name}.bedside`);
    });
    if (done) onclose();
  }

  function close(): void {
    if (job.running) job.stop();
    onclose();
  }
</script>

<Dialog title="Export “{info.name}”" onclose={close}>
  <form class="stack" onsubmit={submit}>
    <p>
      One file with every note, your labels, the test set and the trained models. Nothing in it is
      anonymised.
    </p>
    <div class="fields">
      <InputField
        label="Passphrase (optional)"
        type="password"
        minlength={SHORTEST_PASSPHRASE}
        bind:value={passphrase}
      >
        {#snippet hint()}
          {#if passphrase}
            Use several words. Forgotten ones cannot be recovered.
          {:else}
            Without one, anyone who has the file can read the notes.
          {/if}
        {/snippet}
      </InputField>
      {#if passphrase}
        <InputField
          label="Passphrase again"
          type="password"
          bind:value={again}
          {@attach (field) =>
            field.setCustomValidity(again === passphrase ? '' : 'The two passphrases differ.')}
        />
      {/if}
    </div>
    {#if job.running}
      <JobProgress {job} />
    {:else}
      <Failure error={job.error} />
      <div class="row actions">
        <button type="button" onclick={close}>Cancel</button>
        <button class="primary">Save the file</button>
      </div>
    {/if}
  </form>
</Dialog>
