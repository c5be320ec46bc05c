<script lang="ts">
  import { runs } from '../results/runs.svelte.ts';
  import { link } from '../route.svelte.ts';
  import EmptyState from '../ui/empty-state.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import TriageDesk from './triage-desk.svelte';

  const among = $derived(runs.all.filter(({ summary }) => summary.task === 'triage'));
  const run = $derived(among.find((each) => each === runs.current) ?? among.at(0));
</script>

{#if run}
  {#key run.id}<TriageDesk {run} {among} />{/key}
{:else}
  <ScreenTitle title="Triage" lead="Which team fits each referral, and why." />
  <EmptyState
    title="No triage model yet"
    text="Train one on past referrals, and the waiting ones appear here with a suggested team."
  >
    <a class="button primary" href={link('Train')}>Train a model</a>
  </EmptyState>
{/if}
