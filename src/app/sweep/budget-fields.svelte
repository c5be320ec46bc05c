<script lang="ts">
  import OptionField from '../form/option-field.svelte';
  import { BUDGET_FIELDS } from './form.svelte.ts';

  let { budget = $bindable() }: { budget: Record<string, unknown> } = $props();
</script>

{#each BUDGET_FIELDS as field (field.name)}
  <OptionField
    {field}
    empty="No limit"
    value={budget[field.name]}
    onchange={(value) => (budget = { ...budget, [field.name]: value })}
  />
{/each}
