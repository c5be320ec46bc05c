<!-- @component The teams, likeliest first. Each keeps its key and its colour from case to case. -->
<script lang="ts">
  import { percent } from '../format.ts';
  import { NUMBER_KEYS } from '../ui/keys.ts';
  import { colourOf } from '../ui/palette.ts';
  import { NO_TEAM, type Desk } from './desk.svelte.ts';
  import { ELSEWHERE } from './service/verdict-row.ts';
  import { chance } from './words.ts';

  const { desk }: { desk: Desk } = $props();
  const scores = $derived(desk.explanation?.prediction.scores);
  const plausible = $derived(desk.explanation?.prediction.plausible);
  const ranked = $derived(
    scores ? desk.teams.toSorted((a, b) => scores[b] - scores[a]) : desk.teams,
  );
  const likely = $derived(ranked.filter((team) => plausible?.labels.includes(team)));
</script>

{#snippet choice(team: string)}
  {const key = $derived(desk.teams.indexOf(team) + 1)}
  {const score = $derived(team === NO_TEAM ? undefined : scores?.[team])}
  <label style:--colour={colourOf(team, desk.teams)} style:--share={score}>
    <input
      class="unseen"
      type="radio"
      name="team"
      checked={desk.chosen === team}
      onchange={() => desk.choose(team)}
    />
    <kbd aria-hidden="true" class={{ none: key > NUMBER_KEYS }}>{key}</kbd>
    <span class={['name', { muted: team === NO_TEAM }]} translate="no">
      {team || ELSEWHERE}
      {#if score !== undefined}<span class="bar"></span>{/if}
    </span>
    {#if score !== undefined}<span class="figure">{chance(score)}</span>{/if}
  </label>
{/snippet}

<fieldset>
  <legend class="unseen">Team</legend>
  {#if plausible}
    <div class="plausible" role="group" aria-labelledby="plausible">
      <p id="plausible" class="hint">
        {desk.explanation?.prediction.unfamiliar
          ? 'Plausible, were this a familiar kind of case'
          : `Plausible: holds the right team ${percent(plausible.coverage)} of the time`}
      </p>
      {#each likely as team (team)}{@render choice(team)}{/each}
    </div>
  {/if}
  <div class="rest">
    {#each ranked.filter((team) => !likely.includes(team)) as team (team)}{@render choice(
        team,
      )}{/each}
    {#if desk.queue !== 'test'}{@render choice(NO_TEAM)}{/if}
  </div>
</fieldset>

<style>
  fieldset {
    margin-inline: -0.45rem;
  }

  .plausible {
    padding: 0.15rem;
    border: 1px solid var(--edge);
    border-radius: 9px;
  }

  .plausible p {
    padding: 0 0.3rem 0.1rem;
    font-size: 0.8rem;
  }

  .rest {
    padding: 0.15rem calc(0.15rem + 1px) 0;
  }

  label {
    position: relative;
    display: flex;
    align-items: center;
    gap: 0.55rem;
    padding: 0.15rem 0.4rem 0.2rem 0.3rem;
    border-radius: 6px;
    cursor: pointer;
  }

  label:hover {
    background: var(--page);
  }

  label:has(:checked) {
    background: var(--accent-wash);
    font-weight: 600;
  }

  label:has(:checked) kbd {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--on-accent);
  }

  label:has(:focus-visible) {
    outline: 2px solid var(--accent);
  }

  .none {
    visibility: hidden;
  }

  .name {
    flex: 1;
    line-height: 1.35;
    overflow-wrap: anywhere;
  }

  .bar {
    display: block;
    width: max(calc(var(--share) * 100%), 0.5rem);
    height: 4px;
    border-radius: 2px;
    background: var(--colour);
  }

  .figure {
    min-width: 2.7rem;
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
</style>
