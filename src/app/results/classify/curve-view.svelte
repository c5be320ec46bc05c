<script lang="ts">
  import { count } from '../../../count.ts';
  import type { Outlook } from '../../../review/curve.ts';
  import { callProject } from '../../connection.ts';
  import { decimal, whole } from '../../format.ts';
  import { link } from '../../route.svelte.ts';
  import type { RunProps } from '../../tasks/views.ts';
  import Chart from '../../ui/chart.svelte';
  import EmptyState from '../../ui/empty-state.svelte';
  import Loaded from '../../ui/loaded.svelte';
  import NoFindings from '../no-findings.svelte';
  import Score from '../score.svelte';
  import { TRENDS } from '../words.ts';

  const REASONS: Record<Outlook['trend'], string> = {
    rising: 'That is more than chance, so the curve is still climbing.',
    level: 'The curve is levelling off. Checking labels, or another base model, may do more.',
    top: 'That is close to perfect.',
    unclear:
      'The likely ranges are too wide, or the curve too uneven, to call that a rise or a plateau.',
  };

  const { run }: RunProps = $props();
  const id = $derived(run.id);
  const promise = $derived(callProject((project) => project.review.curve(id)));
</script>

{#snippet label()}<a class="button" href={link('Label')}>Label more notes</a>{/snippet}

<Loaded {promise}>
  {#snippet children(result)}
    {#if !result}
      <NoFindings />
    {:else if !result.outlook}
      <EmptyState
        title="Too few labels to draw a curve"
        text="With so few, more labels nearly always help. Label some, then train again."
      >
        {@render label()}
      </EmptyState>
    {:else}
      {const { points } = $derived(result)}
      {const { trend, from, to } = $derived(result.outlook)}
      <section class="card">
        <h2 class="headline">{TRENDS[trend]}</h2>
        <p>
          From {whole(from.examples)} to {count(to.examples, 'labelled note')}, the score went from
          {decimal(from.score)} to {decimal(to.score)}. {REASONS[trend]}
        </p>
        <div class="split">
          <Chart
            label="The score against the number of labelled notes. The table has the same figures."
            height={330}
            draw={({ areaY, dot, line }) => ({
              x: {
                label: 'Labelled notes',
                domain: [0, to.examples],
                ticks: 6,
                labelAnchor: 'center',
                labelArrow: false,
              },
              y: {
                label: 'Score (macro F1)',
                domain: [0, 1],
                ticks: 5,
                grid: true,
                labelArrow: false,
              },
              marks: [
                areaY(points, {
                  x: 'examples',
                  y1: 'low',
                  y2: 'high',
                  fill: 'var(--accent)',
                  fillOpacity: 0.18,
                }),
                line(points, {
                  x: 'examples',
                  y: 'score',
                  stroke: 'var(--accent)',
                  strokeWidth: 2,
                }),
                dot(points, { x: 'examples', y: 'score', fill: 'var(--accent)', r: 4 }),
              ],
            })}
          />
          <div class="stack">
            <table aria-label="Learning curve">
              <thead><tr><th>Labelled notes</th><th>Macro F1</th></tr></thead>
              <tbody>
                {#each points as point (point.examples)}
                  <tr>
                    <th scope="row">{whole(point.examples)}</th>
                    <Score value={point.score} interval={point} />
                  </tr>
                {/each}
              </tbody>
            </table>
            <p class="hint">
              Each point is a quick model that learned from only that many notes, so the last need
              not match this run’s score. 1 is perfect; the shading and brackets give 95% intervals.
            </p>
            <div class="row">{@render label()}</div>
          </div>
        </div>
      </section>
    {/if}
  {/snippet}
</Loaded>
