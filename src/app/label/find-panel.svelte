<script lang="ts">
  import type { Filter } from '../../labelling/filter.ts';
  import { callProject } from '../connection.ts';
  import { Latest } from '../latest.svelte.ts';
  import { endsEntry } from '../ui/keys.ts';
  import { PRIVATE_TEXT } from '../ui/private-text.ts';
  import FoundList from './found-list.svelte';
  import LabelProgress from './label-progress.svelte';
  import { labeller } from './labeller.ts';
  import type { View } from './protocol.ts';
  import SuggestionStatus from './suggestion-status.svelte';

  const PAUSE_MILLISECONDS = 250;
  const MAX_NAMES = 500;

  const { view, ondone }: { view: View; ondone: () => void } = $props();
  const { filter, mode, scheme, found } = $derived(view);
  const phrase = $derived(filter.text ?? '');
  // A failure here is one of the worker, which the screen reports.
  const listed = new Latest(() => callProject(({ labelling }) => labelling.columns()));
  const columns = $derived(listed.value ?? []);
  let box: HTMLInputElement;
  let timer: ReturnType<typeof setTimeout> | undefined;

  // An answer to an earlier search must not replace what has been typed since.
  $effect(() => {
    if (phrase !== box.value && document.activeElement !== box) box.value = phrase;
  });

  export function focus(): void {
    box.focus();
    box.select();
  }

  function change(part: Filter): void {
    void labeller.do(({ filter }) => {
      const next = { ...filter, ...part };
      return JSON.stringify(next) === JSON.stringify(filter)
        ? undefined
        : { type: 'filter', filter: next };
    });
  }

  function search(): void {
    clearTimeout(timer);
    change({ text: box.value || undefined });
  }

  function onkeydown(event: KeyboardEvent): void {
    if (!endsEntry(event)) return;
    if (event.key === 'Escape') box.value = '';
    ondone();
  }

  /** An option's value is a part of the filter. */
  const asValue = (part: Filter): string => JSON.stringify(part);
</script>

<section class="stack" aria-label="Find notes">
  <input
    bind:this={box}
    type="search"
    aria-label="Search the notes"
    placeholder="Search the notes (/)"
    {...PRIVATE_TEXT}
    {onkeydown}
    onblur={search}
    oninput={() => {
      clearTimeout(timer);
      timer = setTimeout(search, PAUSE_MILLISECONDS);
    }}
  />
  <select
    aria-label="Show"
    bind:value={
      () => asValue({ state: filter.state, name: filter.name }),
      (value) => change({ state: undefined, name: undefined, ...JSON.parse(value) })
    }
  >
    <option value={asValue({})}>{found ? 'Labelled or not' : 'The queue'}</option>
    <option value={asValue({ state: 'unlabelled' })}>Unlabelled</option>
    <option value={asValue({ state: 'labelled' })}>Labelled</option>
    <option value={asValue({ state: 'skipped' })}>Skipped</option>
    {#if mode === 'classes'}
      <option value={asValue({ state: 'disagreeing' })}>The model disagrees</option>
    {/if}
    <optgroup label={mode === 'spans' ? 'With a span of' : 'In the class'} translate="no">
      {#each scheme[mode].slice(0, MAX_NAMES) as name (name)}
        <option value={asValue({ name })}>{name}</option>
      {/each}
    </optgroup>
  </select>
  {#if columns.length > 0}
    <select
      aria-label="Where"
      translate="no"
      bind:value={
        () => asValue({ cell: filter.cell }), (value) => change({ cell: JSON.parse(value).cell })
      }
    >
      <option value={asValue({})}>Any {columns.map(({ name }) => name).join(', ')}</option>
      {#each columns as { name, values } (name)}
        <optgroup label={name}>
          {#each values as value (value)}
            <option value={asValue({ cell: [name, value] })}>{value.slice(0, 80)}</option>
          {/each}
        </optgroup>
      {/each}
    </select>
  {/if}

  {#if filter.positions}<p class="hint">Among the notes chosen on the map.</p>{/if}
  {#if found}
    <FoundList {found} current={view.note?.position} />
  {:else}
    <LabelProgress {view} />
  {/if}
  {#if mode === 'classes' && (!found || found.pending)}<SuggestionStatus {view} />{/if}
</section>

<style>
  section {
    gap: 0.5rem;
    max-height: 100vh;
    margin: -4px;
    padding: 4px;
    overflow-y: auto;
  }

  input,
  select {
    flex: none;
    height: 2.2rem;
    padding-block: 0;
  }
</style>
