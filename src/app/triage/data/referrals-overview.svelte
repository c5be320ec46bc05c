<script lang="ts">
  import { count } from '../../../count.ts';
  import { exclusions } from '../../../referrals/summary.ts';
  import type { ReferralSummary } from '../../../store/records.ts';
  import { whole } from '../../format.ts';
  import LabelBars from '../../ui/label-bars.svelte';
  import BouncingTable from './bouncing-table.svelte';
  import RulesForm from './rules-form.svelte';

  const { summary }: { summary: ReferralSummary } = $props();
  const { teams, counts } = $derived(summary);
  const leftOut = $derived(exclusions(summary));
  const rows = $derived(
    teams.map(({ label, count }) => ({
      label,
      share: count / teams[0].count,
      figure: whole(count),
    })),
  );
</script>

<section class="card" aria-label="Referrals">
  <h2 class="headline">
    {whole(counts.accepted)} of {count(summary.referrals, 'referral')} can be learned from
  </h2>
  <div class="halves">
    <div>
      <h3>Accepted, by team</h3>
      {#if teams.length > 0}<LabelBars measure="Referrals" {rows} />{/if}
      {#if teams.length < 2}
        <p>Training needs accepted referrals to at least two teams. Check the rules below.</p>
      {/if}
    </div>
    <div>
      <h3>Left out of training and scoring</h3>
      {#if leftOut.length > 0}
        <table aria-label="Left out">
          <tbody>
            {#each leftOut as { reason, referrals } (reason)}
              <tr><th scope="row">{reason}</th><td>{whole(referrals)}</td></tr>
            {/each}
          </tbody>
        </table>
        <p class="hint">Those that are too recent or have no team wait in the Triage queue.</p>
      {:else}
        <p class="muted">None.</p>
      {/if}
    </div>
  </div>
  <RulesForm {summary} />
</section>

{#if counts.rejected > 0}<BouncingTable rows={summary.bouncing} />{/if}

<style>
  .halves {
    --bar-width: 40%;
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr));
    gap: 1rem 3.5rem;
  }

  h3 {
    margin-bottom: 0.2rem;
    color: var(--muted);
    font-size: 0.87rem;
    font-weight: 550;
  }

  tbody tr {
    border: 0;
  }

  th,
  td {
    padding-block: 0.3rem;
    font-weight: 400;
  }

  td {
    text-align: right;
  }
</style>
