<script lang="ts">
  import LabelledField from '../form/labelled-field.svelte';

  interface Props {
    title: string;
    hint: string;
    header: readonly string[];
    optional?: boolean;
    /** Empty for no column, and undefined until the user has chosen. */
    value?: string;
  }

  let { title, hint, header, optional = false, value = $bindable() }: Props = $props();
</script>

<LabelledField label={title} {hint}>
  {#snippet children(control)}
    <select {...control} bind:value>
      <option value={undefined} disabled>Choose a column</option>
      {#if optional}<option value="">None</option>{/if}
      {#each header as column (column)}<option value={column}>{column}</option>{/each}
    </select>
  {/snippet}
</LabelledField>
