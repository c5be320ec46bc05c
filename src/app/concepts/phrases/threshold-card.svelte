<script lang="ts">
  import { count } from '../../../count.ts';
  import type { Voter } from '../../../phrases/review.ts';
  import { decimal } from '../../format.ts';
  import Chart from '../../ui/chart.svelte';
  import { titleOf } from './words.ts';

  interface Props {
    voter: Voter;
    named: boolean;
    /** Undefined goes back to the curve's best. */
    onset: (threshold: number | undefined) => void;
  }

  const { voter, named, onset }: Props = $props();
  const id = $props.id();
  const { points, best, confirmed, rejected } = $derived(voter.curve);
  /** An index from the lowest threshold up, as the slider has them. */
  const inUse = $derived(
    Math.min(
      points.filter(({ threshold }) => threshold < (voter.threshold ?? -1)).length,
      points.length - 1,
    ),
  );
  let step = $derived(inUse);
  const point = $derived(points[points.length - 1 - step]);
  const axis = { domain: [0, 1], ticks: 5, grid: true, labelArrow: false };
</script>

<section class="card">
  <h2 class="headline">
    {named ? `${titleOf(voter.model)}: ` : ''}{point.right} of {count(
      point.suggested,
      'suggestion',
    )} would have been right
  </h2>
  <div class="split">
    <Chart
      label="Precision against recall, for every threshold. The slider gives the same figures."
      height={300}
      draw={({ dot, line }) => ({
        x: { ...axis, label: 'Confirmed phrases found (recall)', labelAnchor: 'center' },
        y: { ...axis, label: 'Suggestions that are right (precision)' },
        marks: [
          line(points, { x: 'recall', y: 'precision', stroke: 'var(--accent)', strokeWidth: 2 }),
          dot([point], { x: 'recall', y: 'precision', fill: 'var(--accent)', r: 6 }),
        ],
      })}
    />
    <div class="stack">
      <p>
        A phrase is offered the category of its nearest known phrase only if the two are alike
        enough. Tried on your {count(confirmed + rejected, 'decision')}, this threshold finds {point.right}
        of the
        {confirmed} that you confirmed.
      </p>
      <div>
        <label for={id}>Least similarity: <strong>{decimal(point.threshold)}</strong></label>
        <input
          {id}
          type="range"
          max={points.length - 1}
          aria-valuetext={decimal(point.threshold)}
          bind:value={step}
        />
        <p class="hint" role="status">
          Precision {decimal(point.precision)}, recall {decimal(point.recall)}, F1 {decimal(
            point.f1,
          )}.
          {#if point.threshold === best}This has the best F1.{/if}
        </p>
      </div>
      <div class="row">
        <button class="primary" disabled={step === inUse} onclick={() => onset(point.threshold)}>
          Use this threshold
        </button>
        <button disabled={voter.threshold === best} onclick={() => onset(undefined)}>
          Follow the best
        </button>
      </div>
    </div>
  </div>
</section>

<style>
  input {
    padding: 0;
  }
</style>
