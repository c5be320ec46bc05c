<script lang="ts">
  import type { Field } from './fields.ts';

  interface Props {
    field: Field;
    value: unknown;
    /** What an empty field means, where the field has no default. */
    empty?: string;
    onchange: (value: unknown) => void;
  }

  const { field, value, empty = 'Automatic', onchange }: Props = $props();
  const id = $props.id();
  const problem = $derived(field.problem(value));

  function change({ currentTarget }: { currentTarget: { value: string } }): void {
    const parsed = field.parse(currentTarget.value);
    onchange(parsed === field.default ? undefined : parsed);
  }
</script>

<div>
  <label for={id}>{field.title}</label>
  {#if field.kind === 'choice'}
    <select
      {id}
      aria-describedby="{id}-hint"
      value={String(value ?? field.default ?? '')}
      onchange={change}
    >
      {#if field.default === undefined}<option value="">{empty}</option>{/if}
      {#each field.choices.map(String) as choice (choice)}<option>{choice}</option>{/each}
    </select>
  {:else}
    <input
      {id}
      aria-describedby="{id}-hint"
      aria-invalid={problem !== undefined}
      autocomplete="off"
      spellcheck="false"
      inputmode={field.kind === 'number' ? 'decimal' : 'text'}
      placeholder={field.show(field.default) || empty}
      value={field.show(value)}
      onchange={change}
    />
  {/if}
  <p id="{id}-hint" class="hint">
    {#if problem}<strong>{problem}.</strong>{/if}
    {field.description}
  </p>
</div>

<style>
  strong {
    color: var(--error);
  }

  [aria-invalid='true'] {
    border-color: var(--error);
  }

  input {
    text-overflow: ellipsis;
  }

  ::placeholder {
    color: var(--muted);
  }
</style>
