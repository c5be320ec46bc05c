<script lang="ts">
  import type { Prediction } from '../../tasks/types.ts';
  import { probability } from '../format.ts';
  import LabelBars from '../ui/label-bars.svelte';
  import Notice from '../ui/notice.svelte';

  const { prediction }: { prediction: Prediction } = $props();
  const rows = $derived(
    Object.entries(prediction.scores)
      .sort(([, a], [, b]) => b - a)
      .map(([label, share]) => ({ label, share, figure: probability(share) })),
  );
</script>

<div class="card">
  <div>
    <p class="muted">Most likely label</p>
    <h2>{prediction.label}</h2>
  </div>
  {#if prediction.review}
    <Notice kind="warning">
      <strong>Needs review.</strong> The model is in doubt, so a person should read this note.
    </Notice>
  {/if}
  <LabelBars measure="Probability" {rows} />
  <p class="hint">
    {#if !prediction.review}Not flagged for review.{/if}
    The model always picks one of these labels, even for a note that fits none.
  </p>
</div>

<style>
  .card {
    flex: 1;
  }

  h2 {
    color: var(--accent);
    font-size: 1.9rem;
    line-height: 1.2;
  }

  .hint {
    margin-top: auto;
  }
</style>
