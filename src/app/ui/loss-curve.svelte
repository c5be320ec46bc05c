<script lang="ts">
  interface Props {
    losses: readonly { step: number; value: number }[];
    /** The step at the right-hand edge. */
    steps: number;
    height: number;
  }

  const MARGIN = { left: 40, right: 8, top: 10, bottom: 24 };

  const { losses, steps, height }: Props = $props();
  let width = $state(600);

  const top = $derived(Math.ceil(Math.max(0.2, ...losses.map(({ value }) => value)) * 5) / 5);
  const x = (step: number): number =>
    MARGIN.left + (step / steps) * (width - MARGIN.left - MARGIN.right);
  const y = (value: number): number =>
    MARGIN.top + (1 - value / top) * (height - MARGIN.top - MARGIN.bottom);

  /** One batch's loss is noisy, so the trend averages the readings within a tenth of the run. */
  const trend = $derived(
    losses.map(({ step }) => {
      const near = losses.filter((other) => Math.abs(other.step - step) <= steps / 10);
      return { step, value: near.reduce((sum, { value }) => sum + value, 0) / near.length };
    }),
  );
  const line = (points: Props['losses']): string =>
    points.map(({ step, value }) => `${x(step)},${y(value)}`).join(' ');

  const last = $derived(trend.at(-1));
  const description = $derived(
    last
      ? `Loss went from ${trend[0].value.toFixed(2)} to ${last.value.toFixed(2)} by step ${last.step}`
      : 'No loss yet',
  );
</script>

<div bind:clientWidth={width}>
  <svg {height} role="img" aria-label={description}>
    {#if last}
      {#each [0, top / 2, top] as value (value)}
        <line x1={x(0)} x2={x(steps)} y1={y(value)} y2={y(value)} />
        <text x={x(0) - 8} y={y(value) + 4} text-anchor="end">{value.toFixed(1)}</text>
      {/each}
      <text x={x(0)} y={height - 4}>Start</text>
      <text x={x(steps)} y={height - 4} text-anchor="end">Step {steps}</text>
      <polyline class="readings" points={line(losses)} />
      <polyline points={line(trend)} />
      <circle cx={x(last.step)} cy={y(last.value)} r="3.5" />
    {:else}
      <text x="50%" y="50%" text-anchor="middle">A curve appears here once learning begins.</text>
    {/if}
  </svg>
</div>
<p class="hint">
  The loss is how wrong the model is on the notes it learns from. Its trend, the bold line, should
  fall.
</p>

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
