<script lang="ts">
  import { untrack } from 'svelte';
  import { isRunOf } from '../../store/findings.ts';
  import type { SavedRun } from '../../store/records.ts';
  import { CLASS_TASKS } from '../../tasks/classify/types.ts';
  import { callProject } from '../connection.ts';
  import Chips from '../ui/chips.svelte';
  import { PagedList } from '../ui/list/paged-list.svelte.ts';
  import RowList from '../ui/list/row-list.svelte';
  import AnsweredNote from './answered-note.svelte';
  import type { Filter, Tally } from './answers-service.ts';
  import { asking } from './asking.svelte.ts';
  import DownloadAnswers from './download-answers.svelte';

  const TITLES: Record<Filter, string> = { all: 'All', review: 'Needs review' };

  const { run, tally }: { run: SavedRun; tally: Tally } = $props();
  const isClass = $derived(isRunOf(run, ...CLASS_TASKS));
  const filter = $derived(tally.review > 0 ? asking.filter : 'all');
  const filters: Filter[] = $derived(isClass ? ['all', 'review'] : ['all']);
  const choices = $derived(
    filters.map((value) => ({
      value,
      title: TITLES[value],
      count: tally[value],
      disabled: !tally[value],
    })),
  );
  const length = $derived(tally[filter]);
  const list = $derived.by(() => {
    const made = new PagedList(
      (start) => callProject(({ answers }) => answers.rows(asking.modelOf(run).id, filter, start)),
      length,
    );
    if (filter === 'all') made.chosen = Math.min(asking.wanted.index, length - 1);
    return made;
  });
  const index = $derived(filter === 'all' ? list.chosen : list.at(list.chosen)?.position);

  $effect(() => {
    void tally;
    untrack(() => list.refresh());
  });
</script>

{#snippet download()}
  <DownloadAnswers {run} {isClass} answered={tally.all - tally.unanswered} />
{/snippet}

<!-- For a list, the download is the main action, and below the panes it would be out of sight. -->
{#if tally.all > 1}{@render download()}{/if}
<div class={['panes', { several: tally.all > 1 }]}>
  {#if tally.all > 1}
    <section class="card list" aria-label="Answered notes">
      <Chips label="Show" {choices} chosen={filter} onpick={(value) => (asking.filter = value)} />
      {#key list}<RowList {list} label={TITLES[filter]} />{/key}
    </section>
  {/if}
  {#if index !== undefined}<AnsweredNote {run} {index} />{/if}
</div>
{#if tally.all === 1}{@render download()}{/if}

<style>
  .panes {
    display: grid;
    grid-template: minmax(27rem, auto) / minmax(0, 1fr) 24rem;
    gap: 1rem;

    &.several {
      grid-template-columns: 21rem minmax(0, 1fr) 22rem;
    }

    @media (width < 62rem) {
      &,
      &.several {
        grid-template: none / minmax(0, 1fr);
        grid-auto-rows: minmax(18rem, auto);
      }
    }
  }

  .list {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    padding: 0.7rem;
    contain: size;
  }
</style>
