<!-- @component An UpSet plot, as a table: a column for each set of models, and a row for each model. -->
<script lang="ts">
  import type { Overlap } from '../../../phrases/votes.ts';
  import Bar from '../../ui/bar.svelte';
  import ScrollRegion from '../../ui/scroll-region.svelte';

  const { overlaps, names }: { overlaps: readonly Overlap[]; names: readonly string[] } = $props();
  const totals = $derived(
    names.map((_, i) =>
      overlaps.reduce((sum, { voters, phrases }) => sum + (voters.includes(i) ? phrases : 0), 0),
    ),
  );
  const tallest = $derived(overlaps.at(0)?.phrases ?? 1);
</script>

<ScrollRegion label="Overlap of the models">
  <table>
    <tbody>
      <tr>
        <th scope="row" colspan="3" class="hint">
          Phrases to which just these models give a category
        </th>
        {#each overlaps as { voters, phrases } (voters.join())}
          <td class="column">
            {phrases}<span class="bar" style:height="{(7 * phrases) / tallest}rem"></span>
          </td>
        {/each}
      </tr>
      {#each names as name, i (i)}
        <tr>
          <th scope="row">{name}</th>
          <td class="total"><Bar share={totals[i] / Math.max(1, ...totals)} /></td>
          <td>{totals[i]}</td>
          {#each overlaps as { voters } (voters.join())}
            <td
              class={[
                'column',
                'cell',
                {
                  up: voters[0] < i && i <= Math.max(...voters),
                  down: voters[0] <= i && i < Math.max(...voters),
                },
              ]}
            >
              <span class={['dot', { on: voters.includes(i) }]}></span>
              <span class="unseen">{voters.includes(i) ? 'yes' : 'no'}</span>
            </td>
          {/each}
        </tr>
      {/each}
      <tr class="hint">
        <th scope="row" colspan="3" class="hint">Of those, with one category from all</th>
        {#each overlaps as { voters, agreed } (voters.join())}<td class="column">
            {agreed}
          </td>{/each}
      </tr>
    </tbody>
  </table>
</ScrollRegion>

<style>
  table {
    width: auto;
  }

  tbody tr {
    border: 0;
  }

  th,
  td {
    padding-block: 0.2rem;
    vertical-align: middle;
  }

  tr:first-child > * {
    vertical-align: bottom;
  }

  .total {
    width: 8rem;
  }

  td.column {
    width: 3rem;
    min-width: 3rem;
    padding-inline: 0;
    text-align: center;
  }

  .bar,
  .dot {
    display: block;
    margin-inline: auto;
    background: var(--accent);
  }

  .bar {
    width: 1.6rem;
    border-radius: 3px 3px 0 0;
  }

  .dot {
    position: relative;
    z-index: 1;
    width: 0.9rem;
    height: 0.9rem;
    border-radius: 50%;
  }

  .dot:not(.on) {
    background: var(--line);
  }

  .cell {
    position: relative;
  }

  .cell::before {
    content: '';
    position: absolute;
    inset: 50% calc(50% - 1.5px);
    background: var(--accent);
  }

  .up::before {
    top: 0;
  }

  .down::before {
    bottom: 0;
  }
</style>
