<!-- @component A figure over the steps of a run. It redraws while training, so it is plain SVG. -->
<script lang="ts">
  import type { Point } from '../../train/loss-log.ts';

  interface Props {
    line: readonly Point[];
    /** Drawn faintly behind the line. */
    readings?: readonly Point[];
    /** The step at the right-hand edge. */
    steps: number;
    /** The value at the top. */
    top: number;
    height: number;
    label: string;
  }

  const MARGIN = { left: 40, right: 8, top: 10, bottom: 24 };

  const { line, readings = [], steps, top, height, label }: Props = $props();
  let width = $state(600);

  const x = (step: number): number =>
    MARGIN.left + (step / steps) * (width - MARGIN.left - MARGIN.right);
  const y = (value: number): number =>
    MARGIN.top + (1 - value / top) * (height - MARGIN.top - MARGIN.bottom);
  const path = (points: readonly Point[]): string =>
    points.map(({ step, value }) => `${x(step)},${y(value)}`).join(' ');
  const last = $derived(line.at(-1));
</script>

<div bind:clientWidth={width}>
  <svg {height} role="img" aria-label={label}>
    {#if last}
      {#each [0, top / 2, top] as value (value)}
        <line x1={x(0)} x2={x(steps)} y1={y(value)} y2={y(value)} />
        <text x={x(0) - 8} y={y(value) + 4} text-anchor="end">{value.toFixed(1)}</text>
      {/each}
      <text x={x(0)} y={height - 4}>Start</text>
      <text x={x(steps)} y={height - 4} text-anchor="end">Step {steps}</text>
      <polyline class="readings" points={path(readings)} />
      <polyline points={path(line)} />
      <circle cx={x(last.step)} cy={y(last.value)} r="3.5" />
    {:else}
      <text x="50%" y="50%" text-anchor="middle">A curve appears here once learning begins.</text>
    {/if}
  </svg>
</div>

<style>
  svg {
    display: block;
    width: 100%;
  }

  line {
    stroke: var(--line);
  }

  text {
    fill: var(--muted);
    font-size: 0.8rem;
  }

  polyline {
    fill: none;
    stroke: var(--accent);
    stroke-width: 2;
    stroke-linejoin: round;
  }

  .readings {
    stroke-width: 1;
    opacity: 0.35;
  }

  circle {
    fill: var(--accent);
  }
</style>
