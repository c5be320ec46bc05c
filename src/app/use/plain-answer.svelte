<!-- @component A note beside its answer, as the cells that a download would hold. -->
<script lang="ts">
  import { flatten } from '../../data/flatten.ts';
  import { predictionRows } from '../../tasks/rows.ts';
  import type { AnswerProps } from '../tasks/views.ts';
  import MarkedText from '../ui/marked-text.svelte';
  import TextBlocks from '../ui/text-blocks.svelte';
  import NoteCard from './note-card.svelte';

  const { run, index, document, prediction }: AnswerProps = $props();
  const rows = $derived(
    prediction && predictionRows(run.summary.task, 'csv', prediction, document),
  );
  const blocks = $derived(
    rows?.map((row) => [
      ['Field', 'Value'],
      ...[...flatten(row)]
        .filter(([name]) => name !== 'id')
        .map(([name, value]) => [name, String(value ?? '')]),
    ]),
  );
</script>

<NoteCard {document} {index}><MarkedText text={document.text} /></NoteCard>
<section class="card" aria-label="Answer">
  <TextBlocks label="Answer" blocks={blocks ?? ['This note has no answer yet.']} />
</section>
