<script lang="ts">
  import { count } from '../../count.ts';
  import ScrollRegion from '../ui/scroll-region.svelte';
  import Score from './score.svelte';
  import type { ScoreProps } from './scores.ts';

  const MEASURES = [
    ['accuracy', 'Accuracy'],
    ['balancedAccuracy', 'Balanced accuracy'],
    ['macroF1', 'Macro F1'],
    ['weightedF1', 'Weighted F1'],
    ['rocAuc', 'ROC AUC'],
  ] as const;

  const { scores, isBaseline }: ScoreProps = $props();
  const columns = $derived([
    ...(isBaseline ? [] : [{ title: 'This model', of: scores.model }]),
    ...(scores.unblended ? [{ title: 'Transformer alone', of: scores.unblended }] : []),
    { title: 'Baseline', of: scores.baseline },
  ]);
</script>

<div class="card">
  <ScrollRegion label="Scores">
    <table>
      <thead>
        <tr>
          <th>Score</th>
          {#each columns as { title } (title)}<th>{title}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each MEASURES as [measure, name] (measure)}
          <tr>
            <th scope="row">{name}</th>
            {#each columns as { title, of } (title)}
              <Score value={of[measure]} interval={of.intervals[measure]} />
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </ScrollRegion>
  <p class="hint">
    On {count(scores.model.n, 'held-back note')}. 1 is perfect; brackets give 95% intervals.
  </p>
</div>
