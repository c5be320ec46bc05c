<script lang="ts">
  import { ARCHITECTURE_TITLES } from '../../model/architectures.ts';
  import { isHubName } from '../../model/hub-name.ts';
  import { isBusy, Job } from '../job.svelte.ts';
  import { project } from '../start/project.svelte.ts';
  import { options } from '../train/options.svelte.ts';
  import BaseFolderButton from '../ui/base-folder-button.svelte';
  import JobLine from '../ui/job-line.svelte';
  import Notice from '../ui/notice.svelte';
  import { typedName } from './entries.ts';
  import { models } from './models.svelte.ts';

  const id = $props.id();
  const folderJob = new Job();
  let text = $state('');
  let outcome = $state<'misnamed' | { added: string }>();

  $effect(() => {
    if (folderJob.running) outcome = models.job.error = undefined;
  });

  async function download(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const name = typedName(text);
    outcome = folderJob.error = undefined;
    if (!isHubName(name)) outcome = 'misnamed';
    else if (await models.download(name, 'form')) [text, outcome] = ['', { added: name }];
  }

  async function added(name: string): Promise<void> {
    await models.refresh();
    outcome = { added: name };
  }
</script>

<section class="card" aria-labelledby="{id}-title">
  <h2 id="{id}-title">Add another model</h2>
  <p class="muted">
    Any {ARCHITECTURE_TITLES} model with a <code>model.safetensors</code> or
    <code>pytorch_model.bin</code> file. Check that its licence allows your use.
  </p>
  {#if models.offers.reach !== 'offline'}
    <form onsubmit={download}>
      <label for={id}>
        {models.offers.reach === 'hub' ? 'Its name on Hugging Face' : 'Its name on this site'}
      </label>
      <div class="row">
        <input {id} bind:value={text} placeholder="owner/model" autocomplete="off" required />
        <button disabled={isBusy()}>Download it</button>
      </div>
    </form>
  {/if}
  <div class="row">
    <BaseFolderButton job={folderJob} onadded={added} />
    <span class="hint">The browser may call this an upload, but the files stay here.</span>
  </div>
  <JobLine job={folderJob} />
  {#if models.subject === undefined}<JobLine job={models.job} />{/if}
  {#if outcome === 'misnamed'}
    <Notice kind="error">That is not a model’s name; give one of the form owner/model.</Notice>
  {:else if outcome}
    {const name = $derived(outcome.added)}
    {const chosen = $derived(project.current && options.resolved.model === name)}
    <div class="row">
      <p role="status">
        {name} is now {chosen ? 'this project’s base model' : 'in the list above'}.
      </p>
      {#if project.current}
        <button aria-disabled={chosen} onclick={() => options.set('model', name)}>
          Train from it
        </button>
      {/if}
    </div>
  {/if}
</section>

<style>
  label {
    display: block;
    margin-bottom: 0.2rem;
    font-weight: 550;
  }

  input {
    flex: 1;
  }
</style>
