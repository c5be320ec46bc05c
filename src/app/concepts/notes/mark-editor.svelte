<!-- @component What can be done with the selected words. -->
<script lang="ts">
  import { FLAGS } from '../../../context/flags.ts';
  import { labelKey } from '../../../data/labels.ts';
  import { checkName, findNames, MAX_NAME, NOUNS } from '../../../labelling/scheme.ts';
  import { isSameRange, spanAround } from '../../../labelling/spans.ts';
  import { endsEntry, NUMBER_KEYS } from '../../ui/keys.ts';
  import { PRIVATE_TEXT } from '../../ui/private-text.ts';
  import Swatch from '../../ui/swatch.svelte';
  import { titleOf } from '../mention.ts';
  import type { View } from '../protocol.ts';
  import { checker } from './checker.ts';
  import { everywhere, flag, FLAG_KEYS, mark, unmark } from './intents.ts';

  const { view, ondone }: { view: View; ondone: () => void } = $props();
  const { note, labels } = $derived(view);
  const id = $props.id();
  const selection = $derived(checker.selection);
  const span = $derived(selection && spanAround(note?.spans ?? [], selection));
  const isWhole = $derived(span && selection && isSameRange(span, selection));
  let typed = $state('');
  let field: HTMLInputElement;

  export function focusNew(): void {
    field.focus();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (!endsEntry(event)) return;
    const name = typed;
    if (event.key === 'Enter' && name) {
      const known = labels.find((each) => labelKey(each) === labelKey(name));
      void checker.do((view) => mark(known ?? checkName(name, [], NOUNS.spans))(view));
    }
    typed = '';
    ondone();
  }
</script>

<div role="status" translate="no">
  {#if selection}
    <h2 class="clipped">{checker.selector.quote(selection)}</h2>
    <p class="hint clipped">
      {#if !span}
        Not marked
      {:else if !isWhole}
        Part of “{checker.selector.quote(span)}”
      {:else}
        {[span.label, span.term, span.code ?? 'no code'].filter(Boolean).join(' · ')}
      {/if}
    </p>
  {:else}
    <h2>Nothing selected</h2>
    <p class="hint">Click a mark, or drag over words.</p>
  {/if}
</div>

<div class="choices" role="group" aria-label="Type" translate="no">
  {#each labels.slice(0, NUMBER_KEYS) as label, index (label)}
    <button
      class="chip"
      aria-label={label}
      aria-keyshortcuts={String(index + 1)}
      aria-pressed={isWhole === true && span?.label === label}
      aria-disabled={!selection}
      onclick={() => checker.do(mark(label))}
    >
      <kbd>{index + 1}</kbd>
      <Swatch {label} {labels} />
      {label}
    </button>
  {/each}
  <input
    bind:this={field}
    bind:value={typed}
    list={id}
    aria-label="Another type"
    placeholder="Other (+)"
    maxlength={MAX_NAME}
    {...PRIVATE_TEXT}
    {onkeydown}
  />
  <datalist {id}>
    {#each findNames(labels.slice(NUMBER_KEYS), typed) as label (label)}
      <option value={label}></option>
    {/each}
  </datalist>
</div>

<div class="choices" role="group" aria-label="What the note says of it">
  {#each FLAGS as name (name)}
    <button
      class="chip"
      aria-label={titleOf(name)}
      aria-keyshortcuts={FLAG_KEYS[name]}
      aria-pressed={span?.[name] === true}
      aria-disabled={!span}
      onclick={() => checker.do(flag(name))}
    >
      <kbd>{FLAG_KEYS[name]}</kbd>
      {titleOf(name)}
    </button>
  {/each}
</div>

<div class="choices">
  <button
    class="danger"
    aria-keyshortcuts="Delete"
    aria-disabled={!span}
    onclick={() => checker.do(unmark)}
  >
    Remove
  </button>
  <button
    aria-keyshortcuts="A"
    aria-disabled={!selection || note?.test}
    title="In every note that is not checked"
    onclick={() => checker.do(everywhere)}
  >
    <kbd aria-hidden="true">A</kbd>
    {selection && !span ? 'Never mark' : 'Always mark'}
  </button>
</div>

<style>
  .choices {
    display: grid;
    grid-template-columns: 1fr 1.1fr;
    gap: 0.3rem;
    padding-top: 0.5rem;
    border-top: 1px solid var(--line);
  }

  .choices button,
  input {
    min-width: 0;
    height: 1.9rem;
    padding: 0 0.3rem;
    border-radius: 7px;
    font-size: 0.87rem;
  }

  .choices button {
    display: flex;
    align-items: center;
    gap: 0.35rem;
    overflow: hidden;
    font-weight: 450;
    white-space: nowrap;
  }

  kbd {
    flex: none;
    min-width: 1.15rem;
    padding: 0;
  }

  .choices [aria-pressed='true'] {
    font-weight: 650;
  }

  .choices .danger {
    justify-content: center;
  }
</style>
