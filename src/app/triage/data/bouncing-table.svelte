<script lang="ts">
  import { count } from '../../../count.ts';
  import { BOUNCE_DAYS, type BouncingRow } from '../../../referrals/outcomes.ts';
  import { percent } from '../../format.ts';
  import ScrollRegion from '../../ui/scroll-region.svelte';

  const { rows }: { rows: readonly BouncingRow[] } = $props();
  const targets = $derived([...rows.keys()].filter((at) => rows.some((row) => row.passedTo[at])));
  const cells = $derived(rows.flatMap(({ passedTo }) => passedTo));
  const most = $derived(cells.reduce((a, b) => Math.max(a, b), 1));
  const passed = $derived(cells.reduce((a, b) => a + b, 0));
</script>

<section class="card">
  <div>
    <h2>Bouncing between teams</h2>
    <p class="muted">
      After {count(passed, 'rejection')}, the patient was referred again within {BOUNCE_DAYS} days of
      the first referral.
    </p>
  </div>
  <ScrollRegion label="Bouncing between teams">
    <table>
      <thead>
        <tr>
          <th>Rejected by</th>
          <th>Rejected</th>
          {#each targets as at (at)}<th class="cell" translate="no">
              Then to {rows[at].team}
            </th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each rows as { team, referrals, rejected, passedTo } (team)}
          <tr>
            <th scope="row" translate="no">{team}</th>
            <td>
              {rejected} of {referrals} <span class="hint">({percent(rejected / referrals)})</span>
            </td>
            {#each targets as at (at)}
              <td class={['cell', { muted: !passedTo[at] }]} style:--share={passedTo[at] / most}>
                {passedTo[at]}
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </ScrollRegion>
</section>

<style>
  td {
    white-space: nowrap;
  }

  thead th {
    vertical-align: bottom;
  }

  .cell {
    width: 9.5rem;
    padding-inline: 0.5rem;
    background: color-mix(in srgb, var(--accent) calc(var(--share, 0) * 24%), transparent);
    text-align: center;
  }
</style>
