<!-- @component The classes, or the types of span: to choose from, find among and add to. -->
<script lang="ts">
  import { namesIn } from '../../labelling/filter.ts';
  import { findNames, MAX_NAME, NOUNS } from '../../labelling/scheme.ts';
  import { clampIndex } from '../clamp.ts';
  import { whole } from '../format.ts';
  import { endsEntry, NUMBER_KEYS } from '../ui/keys.ts';
  import { PRIVATE_TEXT } from '../ui/private-text.ts';
  import Swatch from '../ui/swatch.svelte';
  import { choose, chooseTyped } from './intents.ts';
  import { edit, labeller } from './labeller.ts';
  import NamesDialog from './names-dialog.svelte';
  import type { View } from './protocol.ts';

  const MAX_SHOWN = 100;

  const { view, ondone }: { view: View; ondone: () => void } = $props();
  const { mode, scheme, note, tally, suggestion } = $derived(view);
  const id = $props.id();
  const names = $derived(scheme[mode]);
  const sorted = $derived(names.toSorted());
  const own = $derived(note && mode === 'classes' ? namesIn(note, mode) : []);
  let typed = $state('');
  let active = $state(0);
  const matches = $derived(typed ? findNames(names, typed) : names);
  let finder = $state<HTMLInputElement>();
  let adder: HTMLInputElement;

  export function focusNew(): void {
    adder.focus();
  }

  export function focusFinder(): void {
    (finder ?? adder).focus();
  }

  function findKey(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || !(step || event.key === 'Enter' || event.key === 'Escape')) return;
    event.preventDefault();
    if (step) {
      active = clampIndex(active + step, Math.min(matches.length, MAX_SHOWN));
      return;
    }
    if (event.key === 'Enter' && typed) void labeller.do(chooseTyped(typed, active));
    typed = '';
    ondone();
  }

  function addKey(event: KeyboardEvent): void {
    if (!endsEntry(event)) return;
    if (event.key === 'Enter' && adder.value) return add();
    adder.value = '';
    ondone();
  }

  function add(): void {
    void labeller.do({ type: 'revise', revision: { type: 'add', name: adder.value } });
    adder.value = '';
  }

  /** The second click of a double click would fall on the next note. */
  function click({ detail }: MouseEvent, name: string): void {
    typed = '';
    if (detail < 2) void labeller.do(choose(name));
  }
</script>

<section class="card pane" aria-labelledby={id}>
  <div class="row spread">
    <h2 {id}>{mode === 'spans' ? 'Span types' : 'Classes'}</h2>
    <NamesDialog {view} {ondone} />
  </div>

  {#if names.length > 0}
    <input
      bind:this={finder}
      bind:value={typed}
      aria-label="Find a {NOUNS[mode]}"
      placeholder="Type to find"
      {...PRIVATE_TEXT}
      oninput={() => (active = 0)}
      onkeydown={findKey}
    />
    <p class="unseen" role="status">{typed && (matches[active] ?? 'No match')}</p>
    <ul translate="no">
      {#each matches.slice(0, MAX_SHOWN) as name, index (name)}
        {const key = $derived(names.indexOf(name) + 1)}
        {const isActive = $derived(typed !== '' && index === active)}
        {const suggested = $derived(suggestion?.includes(name))}
        <li>
          <button
            class={{ active: isActive, suggested }}
            aria-pressed={mode === 'classes' ? own.includes(name) : undefined}
            aria-label={name}
            aria-keyshortcuts={key <= NUMBER_KEYS ? String(key) : undefined}
            title={name}
            onclick={(event) => click(event, name)}
            {@attach (button) =>
              void ((isActive || suggested) && button.scrollIntoView({ block: 'nearest' }))}
          >
            <kbd class={{ blank: key > NUMBER_KEYS }}>{key > NUMBER_KEYS ? '' : key}</kbd>
            <Swatch label={name} labels={sorted} />
            <span class="name clipped">{name}</span>
            {#if own.includes(name)}<span class="tick">✓</span>{/if}
            <span class="hint">{whole(tally.uses.get(name)?.all ?? 0)}</span>
          </button>
        </li>
      {:else}
        <li class="hint">No {NOUNS[mode]} matches.</li>
      {/each}
      {#if matches.length > MAX_SHOWN}<li class="hint">Type to find the others.</li>{/if}
      {#if mode === 'classes' && scheme.several && !typed}
        <li>
          <button
            aria-pressed={note?.labels?.length === 0}
            aria-label="None of these"
            onclick={({ detail }) => detail < 2 && labeller.do(edit({ type: 'none' }))}
          >
            <kbd>0</kbd> <span class="name muted">None of these</span>
          </button>
        </li>
      {/if}
    </ul>
  {:else}
    <p class="muted">
      {mode === 'spans'
        ? 'Name each kind of thing to mark in the text, such as “Medication”.'
        : 'Name each answer that a note can have, such as “Urgent” and “Routine”. Plain words give better suggestions than codes.'}
    </p>
  {/if}

  <div class="add">
    <input
      bind:this={adder}
      aria-label="New {NOUNS[mode]}"
      placeholder="New {NOUNS[mode]} (+)"
      maxlength={MAX_NAME}
      {...PRIVATE_TEXT}
      onkeydown={addKey}
    />
    <button class={{ primary: names.length === 0 }} onclick={add}>Add</button>
  </div>
  <p class="hint leave">Enter adds it. Esc returns to the note.</p>
</section>

<style>
  section {
    position: relative;
  }

  input {
    flex: none;
    height: 2.1rem;
  }

  ul {
    margin-inline: -0.4rem;
    padding: 2px;
    overflow-y: auto;
  }

  li button {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    width: 100%;
    padding: 0.13rem 0.35rem;
    border-color: transparent;
    outline-offset: -1px;
    font-weight: 450;
    text-align: left;
  }

  li.hint {
    padding-inline: 0.35rem;
  }

  .name {
    flex: 1;
  }

  .blank {
    visibility: hidden;
  }

  .tick {
    color: var(--accent);
  }

  li .suggested {
    border: 1px dashed var(--accent);
  }

  li .active {
    outline: 2px solid var(--accent);
  }

  li [aria-pressed='true'] {
    background: var(--accent-wash);
    font-weight: 600;
  }

  .add {
    display: flex;
    gap: 0.4rem;
  }

  .add input {
    flex: 1;
  }

  .add button {
    padding: 0 0.7rem;
  }

  .add:not(:has(input:focus)) + .leave {
    display: none;
  }
</style>
