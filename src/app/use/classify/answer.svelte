<script lang="ts">
  import type { ClassPrediction } from '../../../tasks/classify/types.ts';
  import { probability } from '../../format.ts';
  import LabelBars from '../../ui/label-bars.svelte';
  import Notice from '../../ui/notice.svelte';
  import { answerOf, listLabels } from './wording.ts';

  const SHOWN = 6;

  const { prediction }: { prediction: ClassPrediction } = $props();
  const rows = $derived(
    Object.entries(prediction.scores)
      .sort(([, a], [, b]) => b - a)
      .map(([label, share]) => ({ label, share, figure: probability(share) })),
  );
  const shown = $derived(Math.max(SHOWN, answerOf(prediction).length));
</script>

<div>
  <p class="muted">{prediction.labels ? 'Labels that apply' : 'Most likely label'}</p>
  <h2 translate="no">{listLabels(answerOf(prediction))}</h2>
</div>
{#if prediction.review}
  <Notice kind="warning">
    <strong>Needs review.</strong>
    {prediction.unfamiliar
      ? 'This note is unlike those that the model learned from, in length, wording or subject, so its answer may mean little.'
      : 'The model is in doubt, so a person should read this note.'}
  </Notice>
{/if}
<LabelBars measure="Probability" rows={rows.slice(0, shown)} />
{#if rows.length > shown}
  <details>
    <summary class="hint">Less likely labels</summary>
    <LabelBars measure="Lesser probability" rows={rows.slice(shown)} />
  </details>
{/if}

<style>
  h2 {
    color: var(--accent);
    font-size: 1.7rem;
    line-height: 1.2;
    overflow-wrap: anywhere;
  }
</style>
