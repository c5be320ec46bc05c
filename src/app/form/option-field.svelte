<script lang="ts">
  import { PRIVATE_TEXT } from '../ui/private-text.ts';
  import type { Field } from './fields.ts';
  import LabelledField from './labelled-field.svelte';

  interface Props {
    field: Field;
    value: unknown;
    /** What an empty field means, where the field has no default. */
    empty?: string;
    onchange: (value: unknown) => void;
  }

  const { field, value, empty = 'Automatic', onchange }: Props = $props();
  const problem = $derived(field.problem(value));

  function change({ currentTarget }: { currentTarget: { value: string } }): void {
    const parsed = field.parse(currentTarget.value);
    onchange(parsed === field.default ? undefined : parsed);
  }
</script>

<LabelledField label={field.title} problem={problem && `${problem}.`} hint={field.description}>
  {#snippet children(control)}
    {#if field.kind === 'choice'}
      <select {...control} value={String(value ?? field.default ?? '')} onchange={change}>
        {#if field.default === undefined}<option value="">{empty}</option>{/if}
        {#each field.choices.map(String) as choice (choice)}<option>{choice}</option>{/each}
      </select>
    {:else}
      <input
        {...control}
        {...PRIVATE_TEXT}
        inputmode={field.kind === 'number' ? 'decimal' : 'text'}
        placeholder={field.show(field.default) || empty}
        value={field.show(value)}
        onchange={change}
      />
    {/if}
  {/snippet}
</LabelledField>
