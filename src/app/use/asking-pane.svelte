<!-- @component Takes notes for a model, and shows its answers. -->
<script lang="ts">
  import { count } from '../../count.ts';
  import { isRunOf } from '../../store/findings.ts';
  import { CLASS_TASKS } from '../../tasks/classify/types.ts';
  import ColumnChooser from '../data/column-chooser.svelte';
  import { isBusy } from '../job.svelte.ts';
  import { useViewsOf } from '../tasks/registry.ts';
  import type { RunProps } from '../tasks/views.ts';
  import JobStatus from '../ui/job-status.svelte';
  import Notice from '../ui/notice.svelte';
  import AnswerList from './answer-list.svelte';
  import { asking, UNUSED_COLUMNS } from './asking.svelte.ts';
  import LeftOut from './left-out.svelte';
  import NoteEntry from './note-entry.svelte';

  const { run }: RunProps = $props();
  const { Controls } = $derived(useViewsOf(run.summary.task));
  const isClass = $derived(isRunOf(run, ...CLASS_TASKS));
  const { picked, tally, lastRead } = $derived(asking);

  $effect(() => void asking.refresh(run));
</script>

{#key run.id}<Controls {run} />{/key}
{#if picked}
  <ColumnChooser
    name={picked.source.name}
    table={picked.table}
    chosen={UNUSED_COLUMNS}
    hidden={['label', 'date']}
    onchoose={(chosen) => asking.read(run, picked.source, chosen)}
    oncancel={() => (asking.picked = undefined)}
  />
{:else}
  <NoteEntry {run} compact={Boolean(tally?.all)} />
{/if}
<JobStatus job={asking.reading} />
<JobStatus job={asking.answering} retry={() => asking.answerAll(run)} />
{#if lastRead}<LeftOut source={lastRead} />{/if}
{#if tally && (tally.all > 1 || !isClass) && tally.unanswered > 0 && !isBusy()}
  <Notice>
    This model has yet to answer {count(tally.unanswered, 'note')} in the list.
    {#snippet actions()}
      <button class="primary" onclick={() => asking.answerAll(run)}>Answer the rest</button>
    {/snippet}
  </Notice>
{/if}
{#if tally?.all}<AnswerList {run} {tally} />{/if}
