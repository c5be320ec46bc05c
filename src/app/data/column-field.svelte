<script lang="ts">
  interface Props {
    title: string;
    hint: string;
    header: readonly string[];
    optional?: boolean;
    /** Empty for no column, and undefined until the user has chosen. */
    value?: string;
  }

  let { title, hint, header, optional = false, value = $bindable() }: Props = $props();
  const id = $props.id();
</script>

<div>
  <label for={id}>{title}</label>
  <select {id} aria-describedby="{id}-hint" bind:value>
    <option value={undefined} disabled>Choose a column</option>
    {#if optional}<option value="">None</option>{/if}
    {#each header as column (column)}<option value={column}>{column}</option>{/each}
  </select>
  <p id="{id}-hint" class="hint">{hint}</p>
</div>
