<script lang="ts">
  import type { Band } from '../../../review/calibration.ts';
  import { callProject } from '../../connection.ts';
  import { decimal, percent } from '../../format.ts';
  import type { RunProps } from '../../tasks/views.ts';
  import Chart from '../../ui/chart.svelte';
  import ShareCells from '../share-cells.svelte';
  import { nounOf } from '../words.ts';
  import FlagCard from './flag-card.svelte';
  import OnTestNotes from './on-test-notes.svelte';
  import { bandName, surestBand } from './sentences.ts';

  const AXIS = { domain: [0, 1], ticks: 5, tickFormat: percent, grid: true, labelArrow: false };
  const DIAGONAL = [
    [0, 0],
    [1, 1],
  ];

  const { run }: RunProps = $props();
  const id = $derived(run.id);
  const promise = $derived(callProject(async (project) => project.review.calibration(id)));
  const { multiLabel } = $derived(run.summary);
  const outcome = $derived(multiLabel ? 'Applied' : 'Right');

  function judge({ said, low, high }: Band): string {
    if (said > high) return 'It is too sure of itself, so take its percentages as too high.';
    if (said < low) return 'It is right more often than it claims.';
    return 'Any gap between the two is within chance.';
  }
</script>

<OnTestNotes {run} {promise}>
  {#snippet children(calibration)}
    {const { bands, overall, error, flagged, unflagged } = $derived(calibration)}
    <div class="split">
      <section class="card">
        <h2 class="headline">{surestBand(calibration, multiLabel)}</h2>
        {#if overall}
          <p>
            Of the labels that it gave, it was {percent(overall.said)} sure on average, and
            {percent(overall.right / overall.n)} were right. {judge(overall)}
          </p>
        {/if}
        <Chart
          label="How often the model was right against how sure it was. The table has the same figures."
          height={370}
          draw={({ dot, line, ruleX }) => ({
            x: { ...AXIS, label: 'How sure it was', labelAnchor: 'center' },
            y: {
              ...AXIS,
              label: multiLabel ? 'How often the label applied' : 'How often it was right',
            },
            marks: [
              line(DIAGONAL, { stroke: 'var(--edge)', strokeDasharray: '4', strokeWidth: 1 }),
              ruleX(bands, {
                x: 'said',
                y1: 'low',
                y2: 'high',
                stroke: 'var(--accent)',
                strokeWidth: 7,
                strokeOpacity: 0.35,
              }),
              dot(bands, {
                x: 'said',
                y: ({ right, n }) => right / n,
                fill: 'var(--accent)',
                r: 5,
              }),
            ],
          })}
        />
        <p class="hint">
          Below the dashed line, its percentages were too high. Bars give 95% intervals.
        </p>
      </section>
      <div class="stack">
        <FlagCard noun={nounOf(run)} {flagged} {unflagged} />
        <section class="card">
          <table aria-label="Calibration">
            <thead><tr><th>It said</th><th>Mean</th><th colspan="2">{outcome}</th></tr></thead>
            <tbody>
              {#each bands.toReversed() as band (band.from)}
                <tr>
                  <th scope="row">{bandName(band)}</th>
                  <td>{percent(band.said)}</td>
                  <ShareCells share={band} />
                </tr>
              {/each}
            </tbody>
          </table>
          <p class="hint">
            Expected calibration error: {decimal(error)}, where 0 is perfect.
            {#if multiLabel}Every label of every note counts once.{/if}
          </p>
        </section>
      </div>
    </div>
  {/snippet}
</OnTestNotes>

<style>
  .stack > :last-child {
    flex: 1;
  }
</style>
