<script lang="ts">
  import { count } from '../../count.ts';
  import ListBox from '../ui/list/list-box.svelte';
  import Swatch from '../ui/swatch.svelte';
  import type { Desk } from './desk.svelte.ts';
  import DownloadVerdicts from './download-verdicts.svelte';
  import type { Queue } from './service/queue-service.ts';
  import { ELSEWHERE, kindOf } from './service/verdict-row.ts';
  import Tabs from './tabs.svelte';
  import { chance, showDayOfYear } from './words.ts';

  const TITLES: [Queue, string][] = [
    ['waiting', 'Waiting'],
    ['decided', 'Decided'],
    ['test', 'Test'],
  ];

  const { desk }: { desk: Desk } = $props();
  const { list, tally, reading } = $derived(desk);
</script>

<section class="card flush" aria-label="Queue">
  <Tabs
    label="Queues"
    tabs={TITLES.map(([value, title]) => ({ value, title, count: tally?.[value] }))}
    value={desk.queue}
    onpick={(queue) => desk.show(queue)}
  />
  {#if list?.length}
    <ListBox {list} label="Referrals">
      {#snippet row(index)}
        {const own = $derived(list.at(index))}
        {#if own}
          {const { suggested, verdict } = $derived(own)}
          {const team = $derived(verdict ? (verdict.team ?? ELSEWHERE) : suggested?.team)}
          <div class="line">
            <strong>{own.name}</strong>
            <span class="hint">{showDayOfYear(own.referred)}</span>
          </div>
          <div class="line hint">
            {#if team}
              {#if desk.teams.includes(team)}<Swatch label={team} labels={desk.teams} />{/if}
              <span class="team">{team}</span>
            {:else}
              <span class="team">{own.hasNotes ? 'Not read yet' : 'No notes'}</span>
            {/if}
            {#if verdict}
              {#if kindOf(verdict) === 'overridden'}<span class="tag">Override</span>{/if}
            {:else if own.review}
              <span class="tag review">{own.bounced ? 'Bounced' : 'Review'}</span>
            {:else if own.bounced}
              <span class="tag">Bounced</span>
            {:else if suggested}
              <span>{chance(suggested.probability)}</span>
            {/if}
          </div>
        {/if}
      {/snippet}
    </ListBox>
  {:else}
    <div></div>
  {/if}
  {#if tally?.unanswered}
    <div class="line hint foot">
      <span class="team">{count(tally.unanswered, 'referral')} still to read</span>
      {#if reading.running}
        <button class="small" disabled={reading.stopping} onclick={() => reading.stop()}>
          Stop
        </button>
      {:else if desk.stopped || reading.error}
        <button class="small" onclick={() => desk.resume()}>Go on</button>
      {/if}
    </div>
  {:else if desk.queue === 'test'}
    <p class="hint foot">Past referrals that the model did not learn from.</p>
  {:else if tally?.review && desk.queue === 'waiting'}
    <p class="hint foot">Oldest first · {tally.review} to review</p>
  {/if}
  <DownloadVerdicts {desk} />
</section>

<style>
  section :global(.frame) {
    border: 0;
  }

  section :global([role='listbox']) {
    outline-offset: -2px;
  }

  .line {
    display: flex;
    align-items: center;
    gap: 0.4rem;
    white-space: nowrap;
  }

  strong,
  .team {
    flex: 1;
    overflow: hidden;
    text-overflow: ellipsis;
  }

  .tag {
    padding-inline: 0.45rem;
    border-radius: 1rem;
    background: var(--line);
    color: var(--text);
    font-size: 0.78rem;
    font-weight: 600;
  }

  .review {
    background: var(--warning-wash);
    box-shadow: inset 0 0 0 1px color-mix(in srgb, var(--warning) 40%, transparent);
    color: var(--warning);
  }

  .foot {
    padding: 0.4rem 0.7rem;
    border-top: 1px solid var(--line);
  }
</style>
