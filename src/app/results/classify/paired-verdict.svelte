<script lang="ts">
  import { count } from '../../../count.ts';
  import { SIGNIFICANT } from '../../../review/chance.ts';
  import type { Paired } from '../../../review/paired.ts';
  import type { SavedRun } from '../../../store/records.ts';
  import { whole } from '../../format.ts';
  import RangeBar from '../../ui/range-bar.svelte';
  import ShareCells from '../share-cells.svelte';
  import { nounOf } from '../words.ts';

  /** With fewer shared notes, only a very large difference could show. */
  const FEW = 30;

  const { pair, paired }: { pair: readonly SavedRun[]; paired: Paired | undefined } = $props();
  const names = $derived(pair.map((run) => run.name));
  const noun = $derived(nounOf(pair[0]));
</script>

{#if !paired || paired.shared === 0}
  <h2 class="headline">These runs share no test {noun}s</h2>
  <p>
    {#if !paired}A model that was opened from a file has no record of its {noun}s.{/if}
    Scores on different {noun}s can differ only because some {noun}s are harder, so they do not show
    which model is better.
  </p>
{:else}
  {const { shared, shares, alone, p } = $derived(paired)}
  {const differ = $derived(alone[0] + alone[1])}
  <h2 class="headline">
    {#if p < SIGNIFICANT}
      {names[alone[0] > alone[1] ? 0 : 1]} is right more often
    {:else if shared < FEW}
      Too few shared test {noun}s to tell these runs apart
    {:else}
      Neither run is clearly better
    {/if}
  </h2>
  <p>
    Both were scored on {count(shared, `test ${noun}`)}.
    {#if differ === 0}
      They were right on exactly the same ones.
    {:else}
      On {whole(differ)} of them only one run was right, and a split of {whole(alone[0])} to
      {whole(alone[1])}
      {p < SIGNIFICANT ? 'is unlikely to be' : 'could be'} chance
      <span class="hint">(p {p < 0.001 ? '< 0.001' : `= ${p.toFixed(3)}`})</span>.
    {/if}
  </p>
  <table aria-label="On the shared test {noun}s">
    <thead>
      <tr>
        <th>Run</th><th>Right</th><th>Accuracy</th><td class="bar"></td><th>
          Right where the other was wrong
        </th>
      </tr>
    </thead>
    <tbody>
      {#each shares as share, index (index)}
        <tr>
          <th scope="row">{names[index]}</th>
          <ShareCells {share} />
          <td><RangeBar {...share} value={share.right / share.n} /></td>
          <td>{whole(alone[index])}</td>
        </tr>
      {/each}
    </tbody>
  </table>
{/if}

<style>
  .bar {
    width: 30%;
  }
</style>
