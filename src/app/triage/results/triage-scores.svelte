<script lang="ts">
  import type { ClassTask } from '../../../tasks/classify/types.ts';
  import { count } from '../../../count.ts';
  import { percent } from '../../format.ts';
  import ClassTable from '../../results/classify/class-table.svelte';
  import ScoreTable from '../../results/classify/score-table.svelte';
  import Verdict from '../../results/classify/verdict.svelte';
  import type { RunProps } from '../../tasks/views.ts';
  import { link } from '../../route.svelte.ts';
  import LengthTable from './length-table.svelte';

  const { run }: RunProps<ClassTask> = $props();
  const { report, bases } = $derived(run.summary);
  const isBaseline = $derived(bases.length === 0);
</script>

{#if report.scores}
  {const scores = $derived(report.scores)}
  {const { sets, byLength, model } = $derived(scores)}
  <div class="split even">
    <Verdict {scores} {isBaseline} nouns={['team', 'referral']} />
    <ScoreTable {scores} {isBaseline} noun="referral" />
  </div>
  <div class="split even">
    <section class="card">
      {#if sets}
        <h2>Plausible teams</h2>
        <p>
          With each answer comes a set of plausible teams, meant to hold the right one for
          {percent(sets.stated)} of referrals. It did for {Math.round(sets.covered * model.n)} of
          {count(model.n, 'test referral')} ({percent(sets.covered)}), with
          {sets.meanSize.toFixed(1)} teams on average.
        </p>
      {/if}
      <h2>Shortcuts</h2>
      <p>
        A model can score well by reading a clinician’s or a building’s name.
        <a href={link('Results', 'shortcuts')}>See what this one leans on</a>
      </p>
    </section>
    {#if byLength}<LengthTable bands={byLength} {isBaseline} />{/if}
  </div>
  <ClassTable {scores} {isBaseline} />
{/if}
