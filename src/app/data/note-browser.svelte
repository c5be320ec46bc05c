<script lang="ts">
  import { count } from '../../count.ts';
  import type { DataSummary, ListName } from '../../store/records.ts';
  import { callProject } from '../connection.ts';
  import { describeError } from '../job.svelte.ts';
  import Notice from '../ui/notice.svelte';
  import NoteView from '../ui/note-view.svelte';
  import Panes from '../ui/panes.svelte';
  import { PagedList } from './paged-list.svelte.ts';
  import RowList from './row-list.svelte';

  const TITLES: Record<ListName, string> = {
    all: 'All notes',
    duplicates: 'Duplicates',
    conflicts: 'Conflicting labels',
    skipped: 'Skipped',
  };

  const { summary }: { summary: DataSummary } = $props();
  const names = $derived(
    (Object.keys(TITLES) as ListName[]).filter((each) => summary.lists[each] > 0),
  );
  let name = $state<ListName>('all');
  const list = $derived(
    new PagedList(
      (start) => callProject(({ notes }) => notes.rows(name, start)),
      summary.lists[name],
    ),
  );
  const row = $derived(list.at(list.chosen));
  const position = $derived(row?.position);
</script>

<section class="card">
  <div>
    <h2 class="headline">{count(summary.documents, 'note')} in {summary.name}</h2>
    {#if summary.demo}<p class="muted">Fictional, model-written and model-labelled.</p>{/if}
  </div>
  {#if names.length > 1}
    <div class="row" role="group" aria-label="Show">
      {#each names as each (each)}
        <button class="chip" aria-pressed={each === name} onclick={() => (name = each)}>
          {TITLES[each]} <span class="muted">{summary.lists[each].toLocaleString('en')}</span>
        </button>
      {/each}
    </div>
  {/if}
  <Panes>
    {#snippet rows()}{#key list}<RowList {list} label={TITLES[name]} />{/key}{/snippet}

    {#if position !== undefined}
      {#await callProject((project) => project.notes.get(position)) then note}
        {#if note}<NoteView {note} />{/if}
      {:catch error}
        <Notice kind="error">{describeError(error)}</Notice>
      {/await}
    {:else if row}
      <p class="note-text">Skipped {row.name}: {row.text}.</p>
    {/if}
  </Panes>
</section>
