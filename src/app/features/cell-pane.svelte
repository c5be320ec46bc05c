<!-- @component The chosen cell: why it has its value, how to correct it, and its whole report. -->
<script lang="ts">
  import { CodePoints } from '../../data/annotations/offsets.ts';
  import { NO_VALUE } from '../../tasks/features/blind.ts';
  import { NOT_PRESENT, type Feature } from '../../tasks/features/pack.ts';
  import { callProject } from '../connection.ts';
  import { percent } from '../format.ts';
  import { isBusy } from '../job.svelte.ts';
  import { Latest } from '../latest.svelte.ts';
  import Failure from '../ui/failure.svelte';
  import { keepFocus, NUMBER_KEYS } from '../ui/keys.ts';
  import MarkedText from '../ui/marked-text.svelte';
  import ScrollRegion from '../ui/scroll-region.svelte';
  import type { Review } from './review.svelte.ts';
  import type { Cell } from './service/cells.ts';

  const { review, onedit }: { review: Review; onedit: (feature: Feature) => void } = $props();
  const { row, cell, feature } = $derived(review);
  const position = $derived(row?.position ?? 0);
  const report = new Latest(() => {
    const wanted = position;
    return callProject(({ notes }) => notes.get(wanted));
  });
  let number = $state<number | null>(null);
  const text = $derived(report.value?.position === position ? report.value.text : undefined);

  function reason({ value, finding, isChecked, isMixed }: Cell): string {
    if (isChecked) return 'You checked this.';
    if (!finding) return 'No result was found. A test that is still to come has none.';
    const scores = `${percent(finding.answerScore)} sure of the words (answer score), and ${percent(finding.classScore)} of their meaning (class score)`;
    if (value === NO_VALUE)
      return `The nearest was “${finding.value}”, under a threshold: ${scores}.`;
    return `${isMixed ? 'The most severe of several results. ' : ''}It is ${scores}.`;
  }

  function setNumber(event: SubmitEvent): void {
    event.preventDefault();
    void review.settle(number ?? undefined);
    number = null;
  }
</script>

{#if row && cell && feature}
  <section class="card pane" aria-label="Chosen result">
    <div class="row spread">
      <h2 class="headline" translate="no">{feature.title}: {cell.value}</h2>
      <button class="chip" disabled={isBusy()} onclick={() => onedit(feature)}>Edit feature</button>
    </div>
    {#if cell.finding && text !== undefined}
      {const { sentence, answer } = $derived(cell.finding)}
      {const points = $derived(new CodePoints(text))}
      <blockquote translate="no">
        {points.slice(sentence.start, answer.start)}<mark>
          {points.slice(answer.start, answer.end)}
        </mark>{points.slice(answer.end, sentence.end)}
      </blockquote>
    {/if}
    <p class="hint">{reason(cell)}</p>
    <div class="row values" role="group" aria-label="Correct it">
      {#each [...feature.classes.map(({ name }) => name), NOT_PRESENT] as name, index (name)}
        <button
          class="chip"
          aria-pressed={name === cell.value}
          onmousedown={keepFocus}
          onclick={() => review.settle(name)}
        >
          {#if name === NOT_PRESENT}<kbd>0</kbd>{:else if index < NUMBER_KEYS}<kbd>
              {index + 1}
            </kbd>{/if}
          {name}
        </button>
      {/each}
      {#if feature.classes.length === 0}
        <form class="row" onsubmit={setNumber}>
          <input
            type="number"
            step="0.1"
            required
            min={feature.number?.min}
            max={feature.number?.max}
            aria-label="Value of {feature.title}"
            bind:value={number}
          />
          <button class="chip">Set</button>
        </form>
      {/if}
    </div>
    <p class="hint"><kbd>Enter</kbd> confirms · <kbd>Delete</kbd> takes back · arrows move</p>
    <Failure error={report.error} />
    <div class="report">
      {#if text !== undefined}
        <ScrollRegion label="Report {row.id}">
          {#key position}
            <MarkedText
              {text}
              marks={cell.findings.map(({ answer, value }) => ({
                ...answer,
                label: String(value),
                weight: 1,
              }))}
              selection={cell.finding?.answer}
            />
          {/key}
        </ScrollRegion>
      {/if}
    </div>
  </section>
{/if}

<style>
  blockquote {
    padding-left: 0.7rem;
    border-left: 3px solid var(--accent);
    font-size: 1.05rem;
  }

  .values {
    gap: 0.35rem;
  }

  input {
    width: 6rem;
    height: 2rem;
  }

  .report {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    min-height: 6rem;
    padding-top: 0.5rem;
    border-top: 1px solid var(--line);
  }

  .report :global([role='region']) {
    overflow-y: auto;
  }

  .report :global(.note-text) {
    font-size: 0.95rem;
  }
</style>
