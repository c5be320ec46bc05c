<script lang="ts">
  import type { Sweep } from '../../sweep/record.ts';
  import { standingsOf } from '../../sweep/standings.ts';
  import { figuresOf, settingNamer, tableNotes } from '../../sweep/table.ts';
  import { isBusy } from '../job.svelte.ts';
  import ScrollRegion from '../ui/scroll-region.svelte';
  import { sweeping } from './sweeping.svelte.ts';

  const { sweep }: { sweep: Sweep } = $props();
  const nameOf = $derived(settingNamer(sweep));
</script>

<section class="card">
  <ScrollRegion label="Settings, best first">
    <table>
      <thead>
        <tr>
          {#each ['Place', 'Setting', ...Object.keys(figuresOf(sweep))] as title (title)}
            <th scope="col">{title}</th>
          {/each}
          <th scope="col"><span class="unseen">Actions</span></th>
        </tr>
      </thead>
      <tbody>
        {#each standingsOf(sweep) as standing (standing.trial)}
          <tr>
            <td>{standing.place}</td>
            <th scope="row">{nameOf(standing.setting)}</th>
            {#each Object.entries(figuresOf(sweep)) as [title, figure] (title)}
              <td>{figure(standing)}</td>
            {/each}
            <td>
              <button
                class={{ primary: sweep.winner?.trial === standing.trial }}
                aria-label="Keep as a run: {nameOf(standing.setting)}"
                disabled={isBusy()}
                onclick={() => sweeping.keep(standing.trial, nameOf(standing.setting))}
              >
                Keep as a run
              </button>
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  </ScrollRegion>
  <p class="hint">{tableNotes(sweep).join(' ')}</p>
  <p class="hint">
    Keeping a setting scores it on the test set, and may first train it again. Choose by this table:
    a choice made on test scores would flatter them.
  </p>
</section>

<style>
  td {
    white-space: nowrap;
  }

  td:last-child {
    padding-right: 0.3rem;
    text-align: right;
  }

  button {
    padding: 0.15rem 0.7rem;
  }
</style>
