<!-- @component The test notes that have errors, the worst first, each with its errors drawn in place. -->
<script lang="ts">
  import { count } from '../../../count.ts';
  import type { RelationReading, RelationScores } from '../../../tasks/relations/types.ts';
  import { whole } from '../../format.ts';
  import NotePanes from '../../results/note-panes.svelte';
  import type { Listed } from '../../results/review-service.ts';
  import EmptyState from '../../ui/empty-state.svelte';
  import { FixedList } from '../../ui/list/fixed-list.svelte.ts';
  import ScrollRegion from '../../ui/scroll-region.svelte';
  import ArcText from '../drawing/arc-text.svelte';
  import LinkList from '../drawing/link-list.svelte';
  import { countFaults, overlay } from './overlay.ts';

  interface Props {
    readings: readonly Listed<RelationReading & { position: number }>[];
    kind: RelationScores['kind'];
  }

  const { readings, kind }: Props = $props();
  const faulty = $derived(
    readings
      .map((reading) => {
        const graph = overlay(reading.truth, reading.predicted, kind);
        return { ...reading, graph, ...countFaults(graph) };
      })
      .filter(({ missed, wrong }) => missed + wrong > 0)
      .sort((a, b) => b.missed + b.wrong - a.missed - a.wrong),
  );
  const labels = $derived(
    [...new Set(faulty.flatMap(({ graph }) => graph.spans.map(({ label }) => label)))].sort(),
  );
  const list = $derived(
    new FixedList(faulty.length, (index) => {
      const { position, name, text, missed, wrong } = faulty[index];
      return { position, name, text, label: `${missed} missed, ${wrong} wrong` };
    }),
  );
  const chosen = $derived(faulty[list.chosen]);
</script>

{#if chosen}
  <section class="card">
    <NotePanes {list} label="Notes with errors, the worst first">
      <p>
        <strong class="missed">Missed</strong>: marked, but the model did not find it (dashed).
        <strong class="wrong">Wrong</strong>: only the model has it.
      </p>
      {#snippet text(note)}
        <ScrollRegion label="Text of the note">
          <ArcText text={note.text} graph={chosen.graph} {labels} />
          <details>
            <summary>In words</summary>
            <LinkList text={note.text} graph={chosen.graph} {labels} />
          </details>
        </ScrollRegion>
      {/snippet}
    </NotePanes>
    <p class="hint">
      {whole(faulty.length)} of {count(readings.length, 'test note')}, as they were marked when this
      run began.
    </p>
  </section>
{:else}
  <EmptyState title="No errors" text="The model linked every test note exactly as it was marked." />
{/if}

<style>
  .missed {
    color: var(--warning);
  }

  .wrong {
    color: var(--error);
  }

  details {
    margin: 0.8rem 4px 4px;
  }

  summary {
    font-size: inherit;
  }
</style>
