<script lang="ts">
  import type { Point } from '../../train/loss-log.ts';
  import StepCurve from './step-curve.svelte';

  const MOST_POINTS = 300;

  const { losses, steps, height }: { losses: readonly Point[]; steps: number; height: number } =
    $props();

  const readings = $derived(
    losses.filter((_, i) => (losses.length - 1 - i) % Math.ceil(losses.length / MOST_POINTS) === 0),
  );
  const top = $derived(Math.ceil(Math.max(0.2, ...readings.map(({ value }) => value)) * 5) / 5);

  /** One batch's loss is noisy, so the trend averages the readings within a tenth of the run. */
  const line = $derived(
    readings.map(({ step }) => {
      const near = readings.filter((other) => Math.abs(other.step - step) <= steps / 10);
      return { step, value: near.reduce((sum, { value }) => sum + value, 0) / near.length };
    }),
  );
  const last = $derived(line.at(-1));
  const label = $derived(
    last
      ? `Loss went from ${line[0].value.toFixed(2)} to ${last.value.toFixed(2)} by step ${last.step}`
      : 'No loss yet',
  );
</script>

<StepCurve {line} {readings} {steps} {top} {height} {label} />
<p class="hint">
  The loss is how wrong the model is on the notes it learns from. Its trend, the bold line, should
  fall.
</p>
