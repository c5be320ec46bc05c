<script lang="ts">
  import { bouncedBy } from '../../referrals/answers.ts';
  import { isBusy } from '../job.svelte.ts';
  import JobProgress from '../ui/job-progress.svelte';
  import DecisionForm from './decision-form.svelte';
  import type { Desk } from './desk.svelte.ts';
  import PassageList from './passage-list.svelte';
  import type { OpenCase } from './service/queue-service.ts';
  import TeamList from './team-list.svelte';
  import { showDay } from './words.ts';

  const { desk, open }: { desk: Desk; open: OpenCase } = $props();
  const prediction = $derived(desk.explanation?.prediction);
  const bounce = $derived(prediction && bouncedBy(prediction, open.bounces));
  const doubts = $derived(
    [
      bounce && `This team bounced the referral of ${showDay(bounce.referred)}.`,
      prediction?.unfamiliar && 'This history is unlike those that the model learned from.',
      prediction?.review && !prediction.unfamiliar && 'The model is in doubt.',
    ].filter(Boolean),
  );
</script>

<section class="card flush" aria-label="Suggestion">
  <div class="body">
    <div aria-live="polite">
      {#if prediction}
        <p class="hint">Suggested team</p>
        <h2 translate="no">{prediction.label}</h2>
        {#if doubts.length > 0}
          <p class="flag"><strong>Needs review.</strong> {doubts.join(' ')}</p>
        {/if}
        {#if !bounce && open.bounces.length > 0}
          <p class="flag">
            <strong>Bounced before</strong> by {[
              ...new Set(open.bounces.map(({ team }) => team)),
            ].join(', ')}.
          </p>
        {/if}
      {:else if !desk.unread}
        <p class="flag">
          <strong>Needs review.</strong> With no notes to read, there is no suggestion.
        </p>
      {/if}
    </div>
    {#if desk.unread && desk.reading.running}
      <div class="late"><JobProgress job={desk.reading} /></div>
    {:else if desk.unread && isBusy('engine')}
      <p class="muted">The suggestion will come when other work has finished.</p>
    {:else if desk.unread && !desk.hasWork}
      <button onclick={() => desk.resume()}>Read this history</button>
    {/if}
    {#if prediction || !desk.hasWork || !desk.unread}<TeamList {desk} />{/if}
    {#if prediction}<PassageList {desk} {open} />{/if}
  </div>
  <DecisionForm {desk} {open} />
</section>

<style>
  section {
    grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
  }

  .body {
    display: flex;
    flex-direction: column;
    gap: 0.55rem;
    padding: 0.7rem 1rem;
    overflow-y: auto;
  }

  h2 {
    font-size: 1.3rem;
    font-weight: 650;
    line-height: 1.25;
    overflow-wrap: anywhere;
  }

  .flag {
    margin-top: 0.45rem;
    padding: 0.35rem 0.6rem;
    border-left: 3px solid var(--warning);
    border-radius: 0 6px 6px 0;
    background: var(--warning-wash);
    font-size: 0.9rem;
    line-height: 1.35;
  }
</style>
