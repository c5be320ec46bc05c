<script lang="ts">
  import { methodsOf } from '../../train/methods.ts';
  import { options } from './options.svelte.ts';

  const id = $props.id();
  const methods = $derived(Object.entries(methodsOf(options.schema)));
</script>

<fieldset>
  <legend>Method</legend>
  <div class="methods">
    {#each methods as [name, { title, description }], index (name)}
      <label>
        <input
          type="radio"
          name={id}
          value={name}
          aria-labelledby="{id}-{name}"
          aria-describedby="{id}-{name}-hint"
          checked={name === (options.values.method ?? options.resolved.method)}
          onchange={() => options.set('method', index === 0 ? undefined : name)}
        />
        <strong id="{id}-{name}">{title}</strong>
        <span id="{id}-{name}-hint" class="hint">{description}</span>
      </label>
    {/each}
  </div>
</fieldset>

<style>
  legend {
    margin-bottom: 0.3rem;
    padding: 0;
  }

  legend,
  strong {
    font-weight: 550;
  }

  .methods {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(13.5rem, 1fr));
    gap: 0.5rem;
  }

  label {
    display: grid;
    grid-template-columns: auto 1fr;
    align-content: start;
    align-items: center;
    gap: 0.1rem 0.45rem;
    padding: 0.55rem 0.7rem;
    border: 1px solid var(--line);
    border-radius: 9px;
    cursor: pointer;
  }

  label:has(:checked) {
    border-color: var(--accent);
    background: var(--accent-wash);
  }

  span {
    grid-column: span 2;
    line-height: 1.35;
  }
</style>
