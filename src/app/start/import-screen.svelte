<script lang="ts">
  import { callProject } from '../connection.ts';
  import { notes } from '../data/notes.svelte.ts';
  import { isBusy, Job } from '../job.svelte.ts';
  import { redirect, route } from '../route.svelte.ts';
  import FileButton from '../ui/file-button.svelte';
  import JobLine from '../ui/job-line.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import type { Report } from '../worker/protocol.ts';
  import KeepNothing from './keep-nothing.svelte';
  import { project } from './project.svelte.ts';

  const job = new Job('project');
  let keepNothing = $state(false);
  let locked = $state.raw<File>();
  let passphrase = $state('');

  async function open(file: File, report: Report): Promise<void> {
    const stored = !keepNothing;
    await project.adopt(
      await callProject(({ files }) => files.import(file, passphrase, stored, report)),
    );
    notes.forget();
    redirect(route.screen === 'Import' ? 'Data' : route.screen);
  }

  function pick([file]: File[]): void {
    [locked, passphrase] = [undefined, ''];
    void job.run(async (report) => {
      if (await callProject(({ files }) => files.needsPassphrase(file))) locked = file;
      else await open(file, report);
    });
  }

  function unlock(event: SubmitEvent, file: File): void {
    event.preventDefault();
    if (!isBusy()) void job.run((report) => open(file, report));
  }

  function drop({ dataTransfer }: DragEvent): void {
    if (dataTransfer?.files.length && !isBusy()) pick([...dataTransfer.files]);
  }
</script>

<svelte:document ondrop={drop} />

<ScreenTitle
  title="Open a project file"
  lead="It becomes a project of its own, so nothing that is here is overwritten."
/>

<section class="card">
  <KeepNothing bind:checked={keepNothing} />
  <div class="row">
    <FileButton accept=".bedside" primary={!locked} onpick={pick}>Choose a project file</FileButton>
    <span class="muted">or drop it here. Its name ends in .bedside.</span>
  </div>
  {#if locked}
    {const file = $derived(locked)}
    <form class="row" onsubmit={(event) => unlock(event, file)}>
      <label for="passphrase">Passphrase of {file.name}</label>
      <input
        id="passphrase"
        type="password"
        autocomplete="off"
        required
        bind:value={passphrase}
        {@attach (field) => field.focus()}
      />
      <button class="primary" aria-disabled={isBusy()}>Open</button>
    </form>
  {/if}
  <JobLine {job} />
</section>

<style>
  section {
    gap: 1.25rem;
    max-width: 46rem;
  }

  label {
    width: 100%;
    font-weight: 550;
  }

  input {
    flex: 1;
  }
</style>
