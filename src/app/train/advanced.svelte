<script lang="ts">
  import { count } from '../../count.ts';
  import OptionField from './option-field.svelte';
  import { DEVICE_FIELDS, options, TRAINING_FIELDS } from './options.svelte.ts';

  const fields = [...TRAINING_FIELDS, ...DEVICE_FIELDS];
  const changed = $derived(fields.filter(({ name }) => options.values[name] !== undefined).length);
</script>

<div class="card">
  <details>
    <summary>
      Advanced
      {#if changed > 0}<span class="hint">{count(changed, 'setting')} changed</span>{/if}
    </summary>
    <div class="fields">
      {#each fields as field (field.name)}<OptionField {field} />{/each}
    </div>
    <button disabled={changed === 0} onclick={() => options.replace({})}>Restore defaults</button>
  </details>
</div>

<style>
  .fields {
    margin-block: 1rem;
  }

  span {
    margin-left: 0.5rem;
  }
</style>
