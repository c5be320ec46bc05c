<script lang="ts">
  import { count } from '../../count.ts';
  import type { DataSummary, ListName } from '../../store/records.ts';
  import { callProject } from '../connection.ts';
  import Chips from '../ui/chips.svelte';
  import Failure from '../ui/failure.svelte';
  import { PagedList } from '../ui/list/paged-list.svelte.ts';
  import Panes from '../ui/list/panes.svelte';
  import RowList from '../ui/list/row-list.svelte';
  import NoteView from '../ui/note-view.svelte';

  const TITLES: Record<ListName, string> = {
    all: 'All notes',
    duplicates: 'Duplicates',
    conflicts: 'Conflicting labels',
    skipped: 'Skipped',
  };

  const { summary }: { summary: DataSummary } = $props();
  const choices = $derived(
    (Object.keys(TITLES) as ListName[])
      .map((value) => ({ value, title: TITLES[value], count: summary.lists[value] }))
      .filter(({ count }) => count > 0),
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
  {#if choices.length > 1}
    <Chips label="Show" {choices} chosen={name} onpick={(value) => (name = value)} />
  {/if}
  <Panes>
    {#snippet rows()}{#key list}<RowList {list} label={TITLES[name]} />{/key}{/snippet}

    {#if position !== undefined}
      {#await callProject(({ notes }) => notes.get(position)) then note}
        {#if note}<NoteView {note} />{/if}
      {:catch error}
        <Failure {error} />
      {/await}
    {:else if row}
      <p class="note-text">Skipped {row.name}: {row.text}.</p>
    {/if}
  </Panes>
</section>
