<script lang="ts">
  import { count } from '../../count.ts';
  import { listNames } from '../../data/words.ts';
  import { stopExpecting } from '../../store/persistence.ts';
  import type { ListedProject } from '../../store/projects.ts';
  import { callProject } from '../connection.ts';
  import { address } from '../route.svelte.ts';
  import ConfirmButton from '../ui/confirm-button.svelte';
  import Dialog from '../ui/dialog.svelte';
  import ExportDialog from './export-dialog.svelte';
  import { project } from './project.svelte.ts';

  const LONGEST_NAME = 80;

  /** `change` makes a change to the list, and shows its failure. */
  const { info, change }: { info: ListedProject; change: (work: () => Promise<void>) => void } =
    $props();
  const isOpen = $derived(info.id === project.current?.id);
  const changed = $derived(
    new Date(info.changed).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }),
  );
  let dialog = $state<'rename' | 'export'>();
  let name = $state('');
  let adapted = $state.raw<string[]>([]);
  const warning = $derived(
    [
      'This removes its notes, labels and trained models from this browser, and cannot be undone.',
      adapted.length > 0 &&
        `It also removes ${listNames(adapted)}, which learned from its notes, so another project’s runs that start from there will no longer work.`,
      'Your own files are not touched.',
    ]
      .filter(Boolean)
      .join(' '),
  );

  $effect(() => {
    const { id } = info;
    // The list itself reports a worker that has died.
    callProject(({ library }) => library.adaptedBases(id)).then(
      (names) => (adapted = names),
      () => {},
    );
  });

  function close(): void {
    dialog = undefined;
  }

  function rename(event: SubmitEvent): void {
    event.preventDefault();
    close();
    change(() => project.rename(info.id, name.trim()));
  }

  async function remove(): Promise<void> {
    if (info.stored) {
      await callProject(({ library }) => library.remove(info.id));
      stopExpecting([info.id]);
    }
    if (isOpen) project.leave();
  }
</script>

<li class="row" aria-label={info.name}>
  <div class="about">
    <a href={address({ screen: 'Data', project: info.id })} translate="no">{info.name}</a>
    {#if isOpen}<span class="open hint">Open in this tab</span>{/if}
    <p class="hint">
      {count(info.notes, 'note')} · {count(info.runs, 'trained model')} ·
      {info.stored ? `changed ${changed}` : 'not kept on this computer'}
    </p>
  </div>
  <button onclick={() => ([dialog, name] = ['rename', info.name])}>Rename</button>
  <button onclick={() => (dialog = 'export')}>Export</button>
  <ConfirmButton
    action="Delete…"
    question="Delete “{info.name}”?"
    {warning}
    onconfirm={() => change(remove)}
  />

  {#if dialog === 'export'}
    <ExportDialog {info} onclose={close} />
  {:else if dialog === 'rename'}
    <Dialog title="Rename the project" onclose={close}>
      <form class="stack" onsubmit={rename}>
        <input
          aria-label="Name"
          autocomplete="off"
          spellcheck="false"
          maxlength={LONGEST_NAME}
          bind:value={name}
          onfocus={({ currentTarget }) => currentTarget.select()}
        />
        <div class="row actions">
          <button type="button" onclick={close}>Cancel</button>
          <button class="primary" disabled={!name.trim()}>Save</button>
        </div>
      </form>
    </Dialog>
  {/if}
</li>

<style>
  li {
    gap: 0.4rem;
    padding-block: 0.6rem;
    border-top: 1px solid var(--line);
  }

  li > :global(button) {
    padding: 0.3rem 0.75rem;
    border-color: var(--line);
  }

  .about {
    flex: 1 1 16rem;
    min-width: 0;
  }

  a {
    font-size: 1.05rem;
    font-weight: 600;
  }

  .open {
    margin-left: 0.5rem;
    padding: 0.1rem 0.6rem;
    border-radius: 1rem;
    background: var(--accent-wash);
    color: var(--text);
    white-space: nowrap;
  }
</style>
