<!-- @component A score and its interval on a scale from 0 to 1, for a table's row. -->
<script lang="ts">
  interface Props {
    value: number;
    low: number;
    high: number;
    /** A score to compare with, drawn as a line through the row. */
    mark?: number;
    faint?: boolean;
  }

  const { value, low, high, mark, faint = false }: Props = $props();
  const at = (share: number): string => `${share * 100}%`;
</script>

<svg height="22" aria-hidden="true" class={{ faint }}>
  <line class="track" x2="100%" y1="11" y2="11" />
  {#if mark !== undefined}<line class="mark" x1={at(mark)} x2={at(mark)} y1="-6" y2="28" />{/if}
  <line class="range" x1={at(low)} x2={at(high)} y1="11" y2="11" />
  <circle cx={at(value)} cy="11" r="4.5" />
</svg>

<style>
  svg {
    width: calc(100% - 0.5rem);
    min-width: 6rem;
    overflow: visible;
    color: var(--accent);
    vertical-align: middle;
  }

  line,
  circle {
    stroke: currentColor;
    fill: currentColor;
  }

  .track {
    stroke: var(--line);
  }

  .mark {
    stroke: var(--edge);
    stroke-dasharray: 3;
  }

  .range {
    stroke-width: 7;
    opacity: 0.35;
  }

  .faint {
    color: var(--edge);
  }

  .faint circle {
    fill: var(--card);
  }
</style>
