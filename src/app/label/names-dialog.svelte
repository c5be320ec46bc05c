<script lang="ts">
  import { tick } from 'svelte';
  import { count } from '../../count.ts';
  import { MAX_NAME, NOUNS } from '../../labelling/scheme.ts';
  import Dialog from '../ui/dialog.svelte';
  import Notice from '../ui/notice.svelte';
  import { PRIVATE_TEXT } from '../ui/private-text.ts';
  import { labeller } from './labeller.ts';
  import type { Action, Revision, View } from './protocol.ts';

  const { view, ondone }: { view: View; ondone: () => void } = $props();
  const { mode, scheme, tally } = $derived(view);
  const id = $props.id();
  const names = $derived(scheme[mode]);

  let open = $state(false);
  let acted = $state(false);
  let picked = $state('');
  let pickedOther = $state('');
  const name = $derived(names.includes(picked) ? picked : names[0]);
  const others = $derived(names.filter((each) => each !== name));
  const other = $derived(others.includes(pickedOther) ? pickedOther : others[0]);
  let newName = $derived(name);

  /** With the focus back on "Edit", the Enter that finishes a note would open this again. */
  async function onclose(): Promise<void> {
    open = acted = false;
    await tick();
    ondone();
  }

  async function act(action: Action): Promise<boolean> {
    const done = await labeller.do(action);
    acted = true;
    return done;
  }

  const revise = (revision: Revision): Promise<boolean> => act({ type: 'revise', revision });

  async function rename(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const index = names.indexOf(name);
    if (await revise({ type: 'rename', name, to: newName })) picked = names[index];
  }

  async function setSeveral(box: HTMLInputElement): Promise<void> {
    await revise({ type: 'several', several: box.checked });
    box.checked = scheme.several;
  }
</script>

<button class="opener small" aria-haspopup="dialog" onclick={() => (open = true)}>Edit</button>
{#if open}
  <Dialog title="Edit the {mode === 'spans' ? 'span types' : 'classes'}" width="34rem" {onclose}>
    {#if mode === 'classes'}
      <label class="row">
        <input
          type="checkbox"
          checked={scheme.several}
          onchange={({ currentTarget }) => setSeveral(currentTarget)}
        />
        A note can have several classes
      </label>
    {/if}
    {#if names.length > 0}
      <form onsubmit={rename} translate="no">
        <label for="{id}-name">{mode === 'spans' ? 'Span type' : 'Class'}</label>
        <select id="{id}-name" bind:value={() => name, (value) => (picked = value)}>
          {#each names as each (each)}<option value={each}>{each}</option>{/each}
        </select>
        <button type="button" class="danger" onclick={() => revise({ type: 'delete', name })}>
          Delete
        </button>

        <label for="{id}-new">New name</label>
        <input id="{id}-new" bind:value={newName} maxlength={MAX_NAME} {...PRIVATE_TEXT} />
        <button>Rename</button>

        {#if others.length > 0}
          <label for="{id}-into">Merge into</label>
          <select id="{id}-into" bind:value={() => other, (value) => (pickedOther = value)}>
            {#each others as each (each)}<option value={each}>{each}</option>{/each}
          </select>
          <button type="button" onclick={() => revise({ type: 'merge', name, to: other })}>
            Merge
          </button>
        {/if}
      </form>
      <p class="hint">
        This {NOUNS[mode]} is used {count(tally.uses.get(name)?.all ?? 0, 'time')}. Deleting it
        keeps the notes, and removes {mode === 'spans'
          ? 'its spans and the links to them'
          : 'it from them'}.
      </p>
    {/if}
    {#if acted && labeller.error}
      <Notice kind="error">{labeller.error}</Notice>
    {:else if acted}
      <div class="row spread">
        <p role="status">{labeller.said}.</p>
        <button aria-disabled={!view.can.undo} onclick={() => act({ type: 'undo' })}>Undo</button>
      </div>
    {/if}
    <div class="row actions"><button onclick={onclose}>Close</button></div>
  </Dialog>
{/if}

<style>
  .opener {
    border-color: var(--line);
  }

  form {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    align-items: center;
    gap: 0.6rem;
    padding-top: 0.9rem;
    border-top: 1px solid var(--line);
  }
</style>
