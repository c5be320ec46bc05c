<script lang="ts">
  import type { Rates } from '../../plan/report.ts';
  import { pagesAMinute, roughly } from './pages.ts';

  const { rates }: { rates: Rates } = $props();
  const rows = $derived(Object.entries({ Reads: rates.reading, 'Learns from': rates.training }));
</script>

<table>
  <tbody>
    {#each rows as [action, tokens] (action)}
      <tr>
        <th scope="row">{action}</th>
        <td>about {pagesAMinute(tokens)} pages a minute</td>
        <td class="hint">{roughly(tokens)} tokens a second</td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  .hint {
    text-align: right;
  }
</style>
