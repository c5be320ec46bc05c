<script lang="ts">
  import type { Thresholds } from '../../tasks/features/decide.ts';
  import { percent } from '../format.ts';

  const SLIDERS = [
    ['answerThreshold', 'Least answer score'],
    ['classThreshold', 'Least class score'],
  ] as const;

  const { thresholds, onchange }: { thresholds: Thresholds; onchange: (own: Thresholds) => void } =
    $props();
  /** It follows a drag, which is stored only when it ends. */
  let shown = $derived(thresholds);
</script>

<div class="row" role="group" aria-label="Thresholds">
  {#each SLIDERS as [name, title] (name)}
    <label>
      {title}
      <input
        type="range"
        max="1"
        step="0.01"
        value={shown[name]}
        aria-valuetext={percent(shown[name])}
        oninput={({ currentTarget }) => (shown = { ...shown, [name]: currentTarget.valueAsNumber })}
        onchange={() => onchange(shown)}
      />
    </label>
    <span aria-hidden="true">{percent(shown[name])}</span>
  {/each}
</div>
<p class="hint">A result under either becomes “not present”.</p>

<style>
  label {
    display: flex;
    align-items: center;
    gap: 0.6rem;
  }

  input {
    width: 8rem;
    height: 1.6rem;
    padding: 0;
  }

  span {
    width: 3.5rem;
    font-variant-numeric: tabular-nums;
  }
</style>
