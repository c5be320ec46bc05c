<!-- @component A list of notes beside the chosen one, which is fetched when it is chosen. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Document } from '../../data/document.ts';
  import { callProject } from '../connection.ts';
  import type { FixedList } from '../ui/list/fixed-list.svelte.ts';
  import Panes from '../ui/list/panes.svelte';
  import RowList from '../ui/list/row-list.svelte';
  import Loaded from '../ui/loaded.svelte';
  import NoteView from '../ui/note-view.svelte';

  interface Props {
    list: FixedList;
    label: string;
    children: Snippet;
    /** Shows the note, in place of the usual view. */
    text?: Snippet<[Document]>;
  }

  const { list, label, children: about, text }: Props = $props();
  const note = $derived(fetchNote(list.at(list.chosen).position));

  function fetchNote(position: number): Promise<Document | undefined> {
    return callProject((project) => project.notes.asRead(position));
  }
</script>

<Panes>
  {#snippet rows()}<RowList {list} {label} />{/snippet}

  {@render about()}
  <Loaded promise={note}>
    {#snippet children(note)}{#if note && text}{@render text(note)}{:else if note}<NoteView
          {note}
        />{/if}{/snippet}
  </Loaded>
</Panes>
