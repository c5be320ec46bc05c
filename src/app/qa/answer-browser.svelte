<!-- @component A run's answers on the test notes, the worst first, each beside what was marked. -->
<script lang="ts">
  import { CodePoints } from '../../data/annotations/offsets.ts';
  import type { MarkedReply, QaReading } from '../../tasks/qa/types.ts';
  import NotePanes from '../results/note-panes.svelte';
  import type { Listed } from '../results/review-service.ts';
  import { FixedList } from '../ui/list/fixed-list.svelte.ts';
  import MarkedText from '../ui/marked-text.svelte';
  import type { Mark } from '../ui/marks.ts';
  import ScrollRegion from '../ui/scroll-region.svelte';

  const [GIVEN, MARKED] = ['Model', 'Marked'];

  const { readings }: { readings: readonly Listed<QaReading & { position: number }>[] } = $props();
  const replies = $derived(
    readings
      .flatMap(({ answers, name, position }) => answers.map((own) => ({ ...own, name, position })))
      .sort((a, b) => a.f1 + a.exactMatch - b.f1 - b.exactMatch),
  );
  const list = $derived(
    new FixedList(replies.length, (index) => {
      const { position, name, question } = replies[index];
      return { position, name, text: question, label: outcomeOf(replies[index]) };
    }),
  );
  const chosen = $derived(replies[list.chosen]);

  function outcomeOf({ answer, right, exactMatch, f1 }: MarkedReply): string {
    if (exactMatch) return 'Right';
    if (f1 > 0) return 'Partly right';
    if (!answer) return 'Missed';
    return right.length > 0 ? 'Wrong' : 'Should have none';
  }

  function marksOf({ answer, right }: MarkedReply): Mark[] {
    return [
      ...right.map((range): Mark => ({ ...range, label: MARKED, line: 'dashed' })),
      ...(answer ? [{ ...answer, label: GIVEN }] : []),
    ];
  }
</script>

<section class="card">
  <NotePanes {list} label="Questions, the worst answered first">
    <h2 translate="no">{chosen.question}</h2>
    {#snippet text(note)}
      {const points = $derived(new CodePoints(note.text))}
      {const right = $derived(new Set(chosen.right.map((range) => points.quote([range]))))}
      <dl>
        <dt>{GIVEN}</dt>
        <dd class="clipped" translate="no">{chosen.answer?.text ?? 'No answer'}</dd>
        <dt>{MARKED}</dt>
        <dd class="clipped" translate="no">{[...right].join(' · ') || 'No answer'}</dd>
      </dl>
      <ScrollRegion label="Text of the note">
        <MarkedText
          text={note.text}
          marks={marksOf(chosen)}
          labels={[GIVEN, MARKED]}
          selection={chosen.answer ?? chosen.right.at(0)}
        />
      </ScrollRegion>
    {/snippet}
  </NotePanes>
</section>

<style>
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 0.1rem 0.8rem;
    padding-bottom: 0.6rem;
    border-bottom: 1px solid var(--line);
  }

  dt {
    font-weight: 550;
  }
</style>
