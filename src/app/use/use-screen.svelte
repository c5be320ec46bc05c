<script lang="ts">
  import { count } from '../../count.ts';
  import { isRunOf } from '../../store/findings.ts';
  import { CLASS_TASKS } from '../../tasks/classify/types.ts';
  import ColumnChooser from '../data/column-chooser.svelte';
  import { isBusy } from '../job.svelte.ts';
  import RunPicker from '../results/run-picker.svelte';
  import { runs } from '../results/runs.svelte.ts';
  import { link } from '../route.svelte.ts';
  import { useViewsOf } from '../tasks/registry.ts';
  import LabellingLink from '../train/labelling-link.svelte';
  import EmptyState from '../ui/empty-state.svelte';
  import JobStatus from '../ui/job-status.svelte';
  import Notice from '../ui/notice.svelte';
  import ScreenTitle from '../ui/screen-title.svelte';
  import AnswerList from './answer-list.svelte';
  import { asking, UNUSED_COLUMNS } from './asking.svelte.ts';
  import LeftOut from './left-out.svelte';
  import NoteEntry from './note-entry.svelte';

  const run = $derived(runs.current);
  const isClass = $derived(run && isRunOf(run, ...CLASS_TASKS));
  const { picked, tally, lastRead } = $derived(asking);

  $effect(() => {
    if (run) void asking.refresh(run);
  });
</script>

<ScreenTitle
  title="Use the model"
  lead="Notes given here are forgotten when the tab closes or reloads{isClass
    ? ', unless you save them for training'
    : ''}."
>
  {#if run}<RunPicker />{/if}
</ScreenTitle>

{#if !run}
  <EmptyState title="No model yet" text="Train one first, or open a saved one under Results.">
    <a class="button primary" href={link('Train')}>Train a model</a>
  </EmptyState>
{:else}
  {const { Controls } = $derived(useViewsOf(run.summary.task))}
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
  {#if run.demo}
    <Notice>
      This model learned from a few fictional, model-labelled notes. Try a note of your own, see its <a
        href={link('Results')}
      >
        results
      </a>, or <LabellingLink>label more notes</LabellingLink> and
      <a href={link('Train')}>train</a> another.
    </Notice>
  {/if}
{/if}
