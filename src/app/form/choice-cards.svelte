<!-- @component Radio buttons, each with a sentence that explains it. -->
<script lang="ts">
  interface Props {
    legend: string;
    choices: Readonly<Record<string, { readonly title: string; readonly description: string }>>;
    chosen: unknown;
    onchange: (name: string, index: number) => void;
  }

  const { legend, choices, chosen, onchange }: Props = $props();
  const id = $props.id();
</script>

<fieldset>
  <legend>{legend}</legend>
  <div class="choices">
    {#each Object.entries(choices) as [name, { title, description }], index (name)}
      <label>
        <input
          type="radio"
          name={id}
          value={name}
          aria-labelledby="{id}-{name}"
          aria-describedby="{id}-{name}-hint"
          checked={name === chosen}
          onchange={() => onchange(name, index)}
        />
        <strong id="{id}-{name}">{title}</strong>
        <span id="{id}-{name}-hint" class="hint">{description}</span>
      </label>
    {/each}
  </div>
</fieldset>

<style>
  strong {
    font-weight: 550;
  }

  .choices {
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
