<script lang="ts">
  import { ENOUGH, type Group } from '../../review/groups.ts';
  import { percent } from '../format.ts';
  import RangeBar from '../ui/range-bar.svelte';
  import ScrollRegion from '../ui/scroll-region.svelte';
  import ShareCells from './share-cells.svelte';
  import { outOf } from './words.ts';

  const { name, groups }: { name: string; groups: readonly Group[] } = $props();
  const total = (of: 'right' | 'n'): number => groups.reduce((sum, group) => sum + group[of], 0);
  const overall = $derived(total('right') / total('n'));
  const gaps = $derived(groups.flatMap(({ below, ...own }) => (below ? { own, below } : [])));
  const judged = $derived(groups.filter((group) => group.judged).length);
</script>

{#if gaps.length > 0}
  <h2 class="headline">The model serves some notes worse than others</h2>
  {#each gaps as { own, below }, index (index)}
    <p>
      Where {name} is <strong>{own.name}</strong>, it was right on {outOf(own)} notes ({percent(
        own.right / own.n,
      )}), against {percent(below.right / below.n)} of the rest.
    </p>
  {/each}
{:else if judged > 0}
  <h2 class="headline">No gap here is beyond chance</h2>
  <p>That does not show that the groups are served alike: a gap could hide within the ranges.</p>
{:else}
  <h2 class="headline">Too few test notes to compare these groups</h2>
  <p>It takes {ENOUGH} in a group, and {ENOUGH} outside it.</p>
{/if}

<ScrollRegion label="Scores by group">
  <table>
    <thead>
      <tr>
        <th translate="no">{name}</th>
        <th>Right</th>
        <th>Accuracy</th>
        <td class="bar"></td>
        <th><span class="unseen">Remark</span></th>
      </tr>
    </thead>
    <tbody>
      {#each groups as group, index (index)}
        <tr>
          <th scope="row" translate="no">{group.name}</th>
          <ShareCells share={group} />
          <td>
            <RangeBar
              {...group}
              value={group.right / group.n}
              mark={overall}
              faint={!group.judged}
            />
          </td>
          <td class={group.below ? 'gap' : 'hint'}>
            {#if group.below}Worse than the rest{:else if !group.judged}Too few to judge{/if}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
</ScrollRegion>
<p class="hint">
  Bars run from 0% to 100% and show 95% intervals. The dashed line is all test notes,
  {percent(overall)}. A group can score lower because more of its notes have the harder labels.
</p>

<style>
  .bar {
    width: 36%;
  }

  .gap {
    color: var(--warning);
    font-weight: 600;
  }
</style>
