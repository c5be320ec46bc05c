<script lang="ts">
  import { count } from '../../count.ts';
  import { FIRST_REFERRAL } from '../../store/records.ts';
  import ConfirmButton from '../ui/confirm-button.svelte';
  import type { Desk } from './desk.svelte.ts';
  import type { OpenCase } from './service/queue-service.ts';
  import SimilarCases from './similar-cases.svelte';
  import Tabs from './tabs.svelte';
  import Timeline from './timeline.svelte';
  import { showMoment } from './words.ts';

  const VIEWS = [
    { value: 'history', title: 'History' },
    { value: 'similar', title: 'Similar cases' },
  ] as const;

  const { desk, open }: { desk: Desk; open: OpenCase } = $props();
  const { referral, notes } = $derived(open);
  const facts = $derived(
    [
      referral.patient && referral.id,
      referral.referred &&
        `${referral.team && open.outcome === 'recent' ? `Referred to ${referral.team},` : 'Referred'} ${showMoment(referral.referred)}`,
      count(notes.length, 'note'),
    ].filter(Boolean),
  );
  let everyTeam = $state(false);
  const evidence = $derived(
    (desk.explanation?.evidence ?? []).filter(({ label }) => everyTeam || label === desk.shown),
  );
</script>

<section class="card flush" aria-label="Referral">
  <header translate="no">
    <h2 class="headline">{referral.patient ?? referral.id}</h2>

    {#if desk.queue === 'waiting' && open.number >= FIRST_REFERRAL}
      <div class="remove">
        <ConfirmButton
          action="Delete"
          question="Delete this referral?"
          warning="This is for one that was added by mistake. It goes from the project, with any pasted letter. The patient’s other notes stay."
          onconfirm={() => desk.remove(open.number)}
        />
      </div>
    {/if}
    <p class="muted">{facts.join(' · ')}</p>
  </header>
  <div class="bar">
    <Tabs label="Views" tabs={VIEWS} value={desk.view} onpick={(view) => (desk.view = view)} />
    {#if desk.view === 'history'}
      <label class="row hint">
        <input type="checkbox" bind:checked={everyTeam} />Shade every team’s evidence
      </label>
    {/if}
  </div>
  {#if desk.view === 'history'}
    {#key open.number}
      <Timeline {open} {evidence} teams={desk.teams} passage={desk.passage} />
    {/key}
  {:else}
    <SimilarCases {desk} />
  {/if}
</section>

<style>
  section {
    grid-template: auto auto minmax(0, 1fr) / minmax(0, 1fr);
  }

  header {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 0.9rem;
    padding: 0.7rem 1.1rem 0;
    overflow-wrap: anywhere;
  }

  p {
    width: 100%;
  }

  .remove {
    margin-left: auto;
  }

  .remove > :global(button) {
    padding: 0.1rem 0.6rem;
    font-size: 0.87rem;
  }

  .bar {
    position: relative;
  }

  .bar > :global([role='group']) {
    gap: 0.5rem;
    padding-left: 0.65rem;
  }

  label {
    gap: 0.4rem;
    padding-inline: 1.1rem;

    @media (width >= 34rem) {
      position: absolute;
      inset: 0 0 0 auto;
    }
  }
</style>
