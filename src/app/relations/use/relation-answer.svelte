<!-- @component A note with its arcs, beside what they come to. -->
<script lang="ts">
  import { count } from '../../../count.ts';
  import { describeEvents } from '../../../tasks/relations/prediction.ts';
  import type { RelationPrediction } from '../../../tasks/relations/types.ts';
  import { callProject } from '../../connection.ts';
  import { isBusy, Job } from '../../job.svelte.ts';
  import { isUseOnly } from '../../kit/mode.ts';
  import { go } from '../../route.svelte.ts';
  import { project } from '../../start/project.svelte.ts';
  import type { AnswerProps } from '../../tasks/views.ts';
  import JobStatus from '../../ui/job-status.svelte';
  import AnswerCard from '../../use/answer-card.svelte';
  import { asking } from '../../use/asking.svelte.ts';
  import NoteCard from '../../use/note-card.svelte';
  import ArcText from '../drawing/arc-text.svelte';
  import LinkList from '../drawing/link-list.svelte';
  import { linker } from '../editor/linker.svelte.ts';
  import { drawingOf } from '../links.ts';

  const MOST_IN_ROW = 20;

  const { run, index, document, prediction, isCorrected }: AnswerProps<'relations'> = $props();
  const graph = $derived(
    drawingOf({
      spans: [...(prediction?.spans ?? [])],
      relations: [...(prediction?.relations ?? [])],
    }),
  );
  const labels = $derived(
    [...new Set([...(linker.usage?.types ?? []), ...graph.spans.map(({ label }) => label)])].sort(),
  );
  const job = new Job('project');

  function rowOf(found: RelationPrediction): string {
    const events = describeEvents(found).map(({ text }) => text);
    if (events.length > 0 && events.length <= MOST_IN_ROW) return events.join('; ');
    return found.columns
      ? count(events.length, 'event')
      : count(found.relations.length, 'relation');
  }

  function correct(): void {
    if (isBusy()) return;
    void job.run(async () => {
      const { id } = asking.modelOf(run);
      const position = await callProject(({ answers }) => answers.handOver(id, index));
      await project.refresh();
      go('Label', position);
    });
  }
</script>

<NoteCard {document} {index}><ArcText text={document.text} {graph} {labels} /></NoteCard>
<AnswerCard {prediction}>
  {#snippet children(found)}
    <h2 translate="no" aria-live="polite">{rowOf(found)}</h2>
    <LinkList text={document.text} {graph} {labels} />
  {/snippet}
  {#snippet foot()}
    {#if linker.isOn && !isUseOnly}
      <footer>
        <button aria-disabled={isBusy()} onclick={correct}>Correct it</button>
        <p class="hint" role="status">
          {isCorrected
            ? 'These are your marks. Downloads have them, and the next run learns from them.'
            : 'Saves the note for training with these marks, and opens it under Label.'}
        </p>
      </footer>
      {#key index}<JobStatus {job} />{/key}
    {/if}
  {/snippet}
</AnswerCard>

<style>
  h2 {
    margin-bottom: 0.6rem;
  }

  footer {
    display: flex;
    align-items: center;
    gap: 0.7rem;
    padding-top: 0.6rem;
    border-top: 1px solid var(--line);
  }

  button {
    flex: none;
  }
</style>
