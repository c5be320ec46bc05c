<script lang="ts">
  import Bar from './bar.svelte';

  interface Props {
    /** What the figures are, for the column heading. */
    measure: string;
    rows: readonly { label: string; share: number; figure: string }[];
  }

  const { measure, rows }: Props = $props();
</script>

<table aria-label="{measure} by label">
  <thead class="unseen"><tr><th>Label</th><td></td><th>{measure}</th></tr></thead>
  <tbody>
    {#each rows as { label, share, figure } (label)}
      <tr>
        <th scope="row">{label}</th>
        <td class="bar"><Bar {share} /></td>
        <td class="figure">{figure}</td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  tbody tr {
    border: 0;
  }

  th {
    font-weight: 400;
    overflow-wrap: anywhere;
  }

  th,
  td {
    padding-block: 0.3rem;
  }

  .bar {
    width: var(--bar-width, 45%);
  }

  .figure {
    width: 1%;
    text-align: right;
    white-space: nowrap;
  }
</style>
