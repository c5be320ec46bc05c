<!-- @component A list of notes beside the chosen one, which is fetched when it is chosen. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Document } from '../../data/document.ts';
  import { callProject } from '../connection.ts';
  import RowList from '../data/row-list.svelte';
  import NoteView from '../ui/note-view.svelte';
  import type { FixedList } from './fixed-list.svelte.ts';
  import Loaded from './loaded.svelte';

  const {
    list,
    label,
    children: about,
  }: { list: FixedList; label: string; children: Snippet } = $props();
  const note = $derived(fetchNote(list.at(list.chosen).position));

  function fetchNote(position: number): Promise<Document | undefined> {
    return callProject((project) => project.notes.get(position));
  }
</script>

<div class="panes">
  <RowList {list} {label} />
  <section class="chosen" aria-label="Chosen note">
    {@render about()}
    <Loaded promise={note}>
      {#snippet children(note)}{#if note}<NoteView {note} />{/if}{/snippet}
    </Loaded>
  </section>
</div>

<style>
  .panes {
    display: grid;
    grid-template: 27rem / minmax(0, 1fr) minmax(0, 2fr);
    gap: 1.25rem;

    @media (width < 44rem) {
      grid-template: 12rem 30rem / minmax(0, 1fr);
    }
  }

  .chosen {
    display: flex;
    flex-direction: column;
    gap: 0.6rem;
    min-height: 0;
  }
</style>
