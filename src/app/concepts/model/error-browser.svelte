<!-- @component A run's errors, each beside its note. -->
<script lang="ts">
  import { count } from '../../../count.ts';
  import type { ConceptReading } from '../../../tasks/concepts/types.ts';
  import NotePanes from '../../results/note-panes.svelte';
  import Chips from '../../ui/chips.svelte';
  import { FixedList } from '../../ui/list/fixed-list.svelte.ts';
  import MarkedText from '../../ui/marked-text.svelte';
  import type { Mark } from '../../ui/marks.ts';
  import ScrollRegion from '../../ui/scroll-region.svelte';
  import { errorsOf, KINDS, type Kind } from './errors.ts';
  import type { ListedError } from './model-service.ts';

  interface Props {
    errors: readonly ListedError[];
    readings: readonly (ConceptReading & { position: number })[];
  }

  const { errors, readings }: Props = $props();
  let kind = $state<Kind>();
  let type = $state<string>();

  const labels = $derived(
    [
      ...new Set(
        readings.flatMap(({ truth, predicted }) =>
          [...truth, ...predicted].map(({ label }) => label),
        ),
      ),
    ].sort(),
  );
  const ofType = $derived(errors.filter(({ label }) => type === undefined || label === type));
  const ofKind = (wanted?: Kind): ListedError[] =>
    ofType.filter((each) => !wanted || each.kind === wanted);
  const choices = $derived(
    [undefined, ...(Object.keys(KINDS) as Kind[])].map((value) => ({
      value,
      title: value ? KINDS[value] : 'All errors',
      count: ofKind(value).length,
    })),
  );
  const shown = $derived(ofKind(kind));
  const list = $derived.by(() => {
    const rows = shown;
    return new FixedList(rows.length, (index) => {
      const { position, name, kind, label, words } = rows[index];
      return { position, name, text: words, label: `${KINDS[kind]} · ${label}` };
    });
  });
  const chosen = $derived(shown[list.chosen]);

  function explain({ kind, label, words, instead, wordsInstead }: ListedError): string {
    if (kind === 'spurious') return `The model marked “${words}” as ${label}, and you did not.`;
    const model = instead ? `marked “${wordsInstead}” as ${instead.label}` : 'did not';
    return `You marked “${words}” as ${label}, and the model ${model}.`;
  }

  /** What the model did in the whole note. A span that it missed has a dashed line. */
  function marksIn(position: number): Mark[] {
    const reading = readings.find((each) => each.position === position);
    const { right, errors: own } = errorsOf(reading ?? { truth: [], predicted: [] });
    return [
      ...right,
      ...own.map(({ instead, ...error }): Mark => ({
        ...(instead ?? error),
        remark: KINDS[error.kind].toLowerCase(),
        line: error.kind === 'missed' ? 'dashed' : undefined,
      })),
    ];
  }
</script>

<section class="card">
  <div class="row spread">
    <Chips label="Show" {choices} chosen={kind} onpick={(value) => (kind = value)} />
    {#if labels.length > 1}
      <select aria-label="Type" bind:value={type}>
        <option value={undefined}>Every type</option>
        {#each labels as label (label)}<option value={label}>{label}</option>{/each}
      </select>
    {/if}
  </div>
  {#if chosen}
    {#key list}
      <NotePanes {list} label="Errors, the commonest first">
        <p translate="no"><strong>{explain(chosen)}</strong></p>
        {#snippet text(note)}
          <ScrollRegion label="Text of the note">
            <MarkedText
              text={note.text}
              marks={marksIn(chosen.position)}
              {labels}
              selection={chosen}
            />
          </ScrollRegion>
        {/snippet}
      </NotePanes>
    {/key}
  {:else}
    <p class="muted">There are no such errors.</p>
  {/if}
  <p class="hint">
    In {count(readings.length, 'test note')}, as they were marked when this run began.
  </p>
</section>
