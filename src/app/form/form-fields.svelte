<script lang="ts">
  import type { Field } from './fields.ts';
  import type { Form } from './form.svelte.ts';
  import OptionField from './option-field.svelte';

  interface Props {
    form: Pick<Form, 'fields' | 'values' | 'set'>;
    /** Those to show, if not all. */
    fields?: readonly Field[];
    /** What a field that has no default means while it is empty. */
    empty?: (name: string) => string | undefined;
  }

  const { form, fields = form.fields, empty }: Props = $props();
</script>

<div class="fields">
  {#each fields as field (field.name)}
    <OptionField
      {field}
      empty={empty?.(field.name)}
      value={form.values[field.name]}
      onchange={(value) => form.set(field.name, value)}
    />
  {/each}
</div>
