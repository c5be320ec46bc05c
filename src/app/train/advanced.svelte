<script lang="ts">
  import { count } from '../../count.ts';
  import FormFields from '../form/form-fields.svelte';
  import MethodPicker from './method-picker.svelte';
  import { options } from './options.svelte.ts';
  import TemplateFields from './template-fields.svelte';

  /** The options that have editors of their own, or that do not bear on these notes. */
  const { apart }: { apart: readonly string[] } = $props();
  const { shown, values, method } = $derived(options);
  const changed = $derived(shown.filter(({ name }) => values[name] !== undefined).length);
  const isOwn = (name: string): number => Number(method.options.includes(name));
  const fields = $derived(
    shown
      .filter(({ name }) => name !== 'method' && !apart.includes(name))
      .sort((a, b) => isOwn(b.name) - isOwn(a.name)),
  );
</script>

<div class="card">
  <details>
    <summary>
      Advanced
      {#if changed > 0}<span class="hint">{count(changed, 'setting')} changed</span>{/if}
    </summary>
    <div class="stack">
      <MethodPicker />
      {#if isOwn('template')}<TemplateFields />{/if}
      <FormFields
        form={options}
        {fields}
        empty={(name) => (name === 'learningRate' ? String(method.rate) : undefined)}
      />
    </div>
    <button
      disabled={Object.values(values).every((value) => value === undefined)}
      onclick={() => options.replace({})}
    >
      Restore defaults
    </button>
  </details>
</div>

<style>
  .stack {
    margin-block: 1rem;
  }

  span {
    margin-left: 0.5rem;
  }
</style>
