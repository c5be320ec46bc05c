<!-- @component One of the names in use, or a new one that is typed. -->
<script lang="ts">
  import { MAX_NAME } from '../../../labelling/scheme.ts';
  import { endsEntry } from '../../ui/keys.ts';
  import { PRIVATE_TEXT } from '../../ui/private-text.ts';

  const [NONE, NEW] = [-1, -2];

  interface Props {
    label: string;
    names: readonly string[];
    value?: string;
    /** The words for having no name, where that can be chosen. */
    none?: string;
    isClosed?: boolean;
    onchoose: (name?: string) => Promise<unknown>;
    /** Enter and Escape return to the note. */
    ondone: () => void;
  }

  const { label, names, value, none, isClosed = false, onchoose, ondone }: Props = $props();
  const all = $derived([...new Set([...names, ...(value === undefined ? [] : [value])])].sort());
  const index = $derived(value === undefined ? NONE : all.indexOf(value));
  let isTyping = $state(false);

  async function choose(select: HTMLSelectElement): Promise<void> {
    if (Number(select.value) === NEW) return void (isTyping = true);
    await onchoose(all[Number(select.value)]);
    // The choice may have been refused.
    select.value = String(index);
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: { value: string } }): void {
    if (!endsEntry(event)) return;
    const typed = event.currentTarget.value;
    if (isTyping && typed && event.key === 'Enter') void onchoose(typed);
    ondone();
  }
</script>

{#if isTyping}
  <input
    aria-label={label}
    placeholder="Type, then Enter"
    maxlength={MAX_NAME}
    {...PRIVATE_TEXT}
    {onkeydown}
    onblur={() => (isTyping = false)}
    {@attach (input) => input.focus()}
  />
{:else}
  <select
    aria-label={label}
    value={index}
    {onkeydown}
    onchange={({ currentTarget }) => choose(currentTarget)}
  >
    {#if none}<option value={NONE}>{none}</option>{/if}
    {#each all as name, at (at)}<option value={at}>{name}</option>{/each}
    {#if !isClosed}<option value={NEW}>Another…</option>{/if}
  </select>
{/if}

<style>
  input,
  select {
    height: 1.9rem;
    padding: 0 0.3rem;
  }
</style>
